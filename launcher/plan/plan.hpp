#pragma once

#include "launcher/command_line/request.hpp"
#include "launcher/dialects/launch_plan.hpp"

namespace amca {

// Every command gets its plan from this. Throws Failure where there is nothing to plan.
LaunchPlan plan_launch(const Request& request, const Installation& installation,
                       const Environment& environment);

bool is_refused(const Diagnostics& diagnostics, const Options& options);

// Logs the diagnostics, and says whether the launch may go on.
bool report_and_decide(Diagnostics diagnostics, const Options& options);

}  // namespace amca
