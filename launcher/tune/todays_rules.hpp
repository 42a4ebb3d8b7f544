#pragma once

#include <string>
#include <vector>

#include "launcher/tune/rule_table.hpp"
#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

namespace amca::tune {

// How the job chooses algorithms before it is tuned. A job has one rules file, and on Open MPI 5 a
// forced algorithm beats it, so the new file has to take both over.
struct TodaysRules {
  RuleTable table{"0 0 0"};
  std::vector<std::string> forced{};  // collectives whose forced algorithm is now in `table`
  std::vector<std::string> forced_and_ruled{};  // which of the two wins depends on the release
  bool han_has_rules = false;
};

// Throws Failure for rules that cannot be taken over, or that the saved set would switch on.
TodaysRules todays_rules(const std::vector<Resolved>& settings, const Catalog& catalog);

}  // namespace amca::tune
