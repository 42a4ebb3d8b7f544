#pragma once

#include <span>
#include <string>

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/command_line/request.hpp"
#include "launcher/os/environment.hpp"
#include "paramsets/resolve/job.hpp"

namespace amca {

// Where a job will run, as far as that is known before the launch.
struct Hosts {
  Spread spread = Spread::unknown;
  bool only_this_one = false;
  std::string reached_by_ssh{};  // a host with ranks that do not inherit the caller's environment
};

// The argument of an option of srun, by its long name. Empty in a heterogeneous job.
std::string srun_option(const Request& request, std::string_view name);

Hosts find_hosts(const Request& request, const MpirunLine& line, std::span<const Resolved> settings,
                 const Catalog& catalog, const Environment& environment);

}  // namespace amca
