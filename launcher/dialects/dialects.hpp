#pragma once

#include <vector>

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/dialects/exports.hpp"
#include "launcher/dialects/launch_plan.hpp"
#include "launcher/sources/gather.hpp"
#include "paramsets/releases/traits.hpp"

// Each of these gives the plan its argv and environment changes, in one launcher's way.
namespace amca {

struct Handover {
  const Request& request;
  const Environment& environment;
  const Gathered& gathered;
  const Traits& traits;
  std::vector<Export> exports;
};

void hand_to_mpirun(const Handover& handover, MpirunLine line, LaunchPlan& plan);
void hand_to_srun(const Handover& handover, LaunchPlan& plan);
void hand_to_environment(const Handover& handover, LaunchPlan& plan);

}  // namespace amca
