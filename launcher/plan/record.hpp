#pragma once

#include <string>
#include <vector>

#include "launcher/plan/plan.hpp"

namespace amca {

// Throws Failure if writing `path` would replace a set that `plan` read.
void refuse_to_replace_sets(const std::string& path, const LaunchPlan& plan);

// Writes the winning settings as one flat set under `heading`'s comment lines. They stand as they
// were written, so that the other version of Open MPI gets its own translation. Throws Failure.
void write_record(const std::string& path, const std::vector<std::string>& heading,
                  const LaunchPlan& plan, const Installation& installation);

}  // namespace amca
