#pragma once

#include <string>
#include <vector>

#include "launcher/plan/plan.hpp"

namespace amca {

// Throws Failure if writing `path` would replace a set that `plan` read.
void refuse_to_replace_sets(const fs::path& path, const LaunchPlan& plan);

// Writes the winning settings as one flat set under `heading`'s comment lines. They stand as they
// were written, so that the other version of Open MPI gets its own translation. Throws Failure.
void write_record(const fs::path& path, const std::vector<std::string>& heading,
                  const LaunchPlan& plan, const Installation& installation);

struct RecordPlaces {
  fs::path file;    // of --record, or empty
  bool launch_log;  // whether to add to it, if there is one
};

// Writes all that shaped the run. Throws Failure, but never for the launch log.
void record_launch(const Request& request, const LaunchPlan& plan, const Installation& installation,
                   const Environment& environment, const RecordPlaces& places);

}  // namespace amca
