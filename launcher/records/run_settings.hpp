#pragma once

#include <string>
#include <vector>

#include "launcher/plan/plan.hpp"

namespace amca {

// One line of a record. It stands as it was written, so that another release of Open MPI gets its
// own translation.
struct RecordedSetting {
  Setting setting;
  std::string why_not_replayed{};  // makes the line a comment
};

// The winners that amca was asked for or inherited, lowest rank first.
std::vector<RecordedSetting> applied_settings(const LaunchPlan& plan);

// Everything that shaped the run: those, the values of Open MPI's own files, the caller's tuning
// variables, and mpirun's placement options as parameters.
std::vector<RecordedSetting> run_settings(const Request& request, const LaunchPlan& plan,
                                          const Catalog& catalog, const Environment& environment);

}  // namespace amca
