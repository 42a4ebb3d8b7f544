#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/compare/candidates.hpp"
#include "launcher/compare/scoring.hpp"
#include "launcher/plan/plan.hpp"

namespace amca {

struct Run {
  NextRun slot;
  Seconds elapsed{};
  std::string status;  // "ok", or why there are no scores
  std::optional<RowScores> scores{};
};

// All that one comparison tried and found. Candidates, plans and findings go by the same index.
struct Comparison {
  std::vector<Candidate> candidates;
  Scorer scorer;
  Method method;
  std::vector<LaunchPlan> plans{};
  std::vector<Run> runs{};
  Findings findings{};
};

}  // namespace amca
