#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "launcher/plan/plan.hpp"

// A user's launch line with amca's rank program (launcher/rank/) in place of the user's own.
namespace amca {

// The mpirun or srun line in `options`, with or without a program. No line at all stands for two
// ranks on this host. Throws Failure.
Request rank_job_request(Options options);

// The command of `plan`, which was made for `request`, with the rank program in every app context.
// Each rank runs `mode` with `task` for its request. Throws Failure.
Command rank_job_command(const Request& request, const LaunchPlan& plan,
                         const Installation& installation, const Environment& environment,
                         const std::string& mode, const nlohmann::json& task);

// The rank program's path, which must be the same on all hosts.
std::string rank_program();

}  // namespace amca
