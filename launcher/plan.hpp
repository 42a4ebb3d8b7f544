#pragma once

#include <set>
#include <string>
#include <vector>

#include "launcher/environment.hpp"
#include "launcher/exec.hpp"
#include "launcher/request.hpp"
#include "paramsets/entry.hpp"

namespace amca {

// Everything about a launch, decided and checked before anything runs.
struct LaunchPlan {
  Command command;
  EnvironmentChanges changes;  // how its environment differs from amca's
  std::vector<Resolved> settings;
  Diagnostics diagnostics;
  std::set<FileId> sets_read;
  bool drained_a_pipe = false;
};

// The one road that every command takes. Throws Failure where there is nothing to plan.
LaunchPlan plan_launch(const Request& request, const Installation& installation,
                       const Environment& environment);

bool is_refused(const Diagnostics& diagnostics, const Options& options);

// Logs the diagnostics, and says whether the launch may go on.
bool report_and_decide(Diagnostics diagnostics, const Options& options);

}  // namespace amca
