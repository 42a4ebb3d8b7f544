#pragma once

#include <string>
#include <vector>

#include "launcher/compare/candidates.hpp"
#include "launcher/compare/runner.hpp"
#include "launcher/output/json.hpp"
#include "launcher/plan/plan.hpp"

namespace amca {

// All that one comparison found. Candidates, plans and standings go by the same index.
struct Comparison {
  std::vector<Candidate> candidates;
  std::vector<LaunchPlan> plans{};
  std::string metric{};  // empty for wall time
  bool higher_wins = false;
  std::uint64_t seed = 0;
  std::vector<Run> runs{};
  Verdict verdict{};
};

std::string report_text(const Comparison& comparison);
Json report_json(const Comparison& comparison);
std::string report_csv(const Comparison& comparison);

// The comment lines for a saved winner.
std::vector<std::string> evidence(const Comparison& comparison);

}  // namespace amca
