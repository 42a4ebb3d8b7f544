#pragma once

#include "launcher/dialects/launch_plan.hpp"
#include "launcher/sources/gather.hpp"

namespace amca {

// Finds the settings of `plan` that will reach the ranks and then do nothing, or stop the job. It
// adds diagnostics and marks Effect::idle, and changes nothing that is delivered.
void check_effects(const Request& request, const MpirunLine& line, const Gathered& gathered,
                   const Catalog& catalog, const Environment& environment, LaunchPlan& plan);

}  // namespace amca
