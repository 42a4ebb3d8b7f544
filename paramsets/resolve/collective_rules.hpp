#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paramsets/model/version.hpp"
#include "paramsets/releases/collectives.hpp"

// The file that coll_tuned_dynamic_rules_filename names.
namespace amca {

// The algorithm for communicators from `ranks` up and messages from `bytes` up.
struct CollectiveRule {
  const Collective* collective = nullptr;
  std::int64_t ranks = 0;
  std::int64_t bytes = 0;
  std::string algorithm;  // a number, or in JSON also a name; 0 leaves the choice to Open MPI
  int line = 0;           // 0 in JSON
  std::int64_t fanout = 0;
  std::int64_t segment_bytes = 0;
};

struct RulesFault {
  int line = 0;  // 0 for the file as a whole
  std::string reason;
};

struct CollectiveRules {
  std::vector<CollectiveRule> rules;
  std::optional<RulesFault>
      rejection{};  // why Open MPI drops the whole file; then there are no rules
  std::optional<RulesFault> misreading{};  // the first place that it takes otherwise than was meant
};

// Reads `text` as that release of Open MPI does.
CollectiveRules read_collective_rules(std::string_view text, const Version& version);

// The JSON format alone, which Open MPI reads from 6.0 on.
CollectiveRules read_json_rules(std::string_view text);

}  // namespace amca
