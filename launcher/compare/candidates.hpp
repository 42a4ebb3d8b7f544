#pragma once

#include <string>
#include <vector>

#include "launcher/command_line/request.hpp"
#include "launcher/compare/compare_options.hpp"

namespace amca {

constexpr std::size_t most_candidates = 1000;

struct Candidate {
  std::string set{};
  std::vector<Setting> settings{};

  [[nodiscard]] std::string label() const;
};

// The baseline, then each combination of the --try values, then each --try-set alone and with each
// combination. Throws Failure.
std::vector<Candidate> candidates_of(const CompareOptions& options);

// `request` with the candidate's set and settings on top.
Request request_with(Request request, const Candidate& candidate);

}  // namespace amca
