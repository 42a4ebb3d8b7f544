#pragma once

#include <string>

#include "launcher/measure/runner.hpp"
#include "launcher/verify/observations.hpp"
#include "paramsets/model/diagnostic.hpp"

namespace amca::verify {

struct JobEnding {
  JobResult result;  // with the ranks' reports taken out of its output
  std::string program;
  std::size_t damaged_reports = 0;
};

// Whether the job ended well, and all of its reports arrived.
bool went_well(const JobEnding& job, const Observations& seen);

// For a job that did not: how far it came, and the likely causes.
void explain_failure(const JobEnding& job, const Observations& seen, Diagnostics& findings);

}  // namespace amca::verify
