#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace amca {

// Conditions on variables, such as "SLURM_JOB_PARTITION=gpu*".
using Conditions = std::set<std::string>;

// Sections for unlike jobs may contradict each other, so a check reads a set once for each of them.
struct SectionSurvey {
  Conditions assumed;            // these hold in this reading, and no others
  std::set<Conditions> pending;  // what the sections need that no reading has taken yet
  std::set<std::string> seen;    // the places of their headings
};

// What a set may ask about the process that reads it.
struct Caller {
  // The value of an environment variable, which must outlive the reading.
  std::function<std::optional<std::string_view>(std::string_view name)> find_variable =
      [](std::string_view) { return std::nullopt; };

  // Sets are often checked on a login node, which lacks the variables of a batch job.
  bool only_checks = false;

  // If given, this chooses the sections, and the variables do not.
  SectionSurvey* survey = nullptr;
};

}  // namespace amca
