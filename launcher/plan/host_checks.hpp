#pragma once

#include <span>

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/plan/hosts.hpp"
#include "paramsets/resolve/job.hpp"

// Checks that need to know where the job runs.
namespace amca {

// For a job on this host alone: warns of an interface that the host lacks.
void check_interfaces(const Entry& entry, const Job& job, Diagnostics& diagnostics);

// Warns of the libraries' variables among `inherited` that ranks on `host` will not have.
void check_left_behind(std::span<const Entry> inherited, const std::string& host, const Job& job,
                       Diagnostics& diagnostics);

// Notes more OpenMP threads than the processors that the launcher gives a rank.
void check_threads(const Request& request, const MpirunLine& line, const Job& job,
                   Diagnostics& diagnostics);

}  // namespace amca
