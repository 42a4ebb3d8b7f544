#pragma once

#include <string>
#include <vector>

#include "launcher/verify/job_failure.hpp"
#include "launcher/verify/settings.hpp"

namespace amca::verify {

struct Verdict {
  std::vector<CheckedSetting> settings;
  std::vector<Link> links;
  Diagnostics findings;  // the gravest first
};

Verdict judge(const Questions& questions, const Catalog& catalog, const Observations& seen,
              const JobEnding& job);

// One screen at most, whatever the size of the job.
std::string report_text(const Verdict& verdict, const Observations& seen);

// With every host, rank and link.
std::string report_json(const Verdict& verdict, const Observations& seen);

}  // namespace amca::verify
