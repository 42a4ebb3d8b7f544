#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "launcher/measure/statistics.hpp"

// Finding the candidate that beats a baseline, by runs in shuffled rounds. This runs nothing
// itself. docs/compare.md describes the method.
namespace amca {

// Candidates are numbered, and the baseline is the first.
constexpr std::size_t baseline = 0;

enum class Phase : std::uint8_t { screening, confirmation };

constexpr const char* phase_name(Phase phase) {
  return phase == Phase::screening ? "screening" : "confirmation";
}

struct NextRun {
  std::size_t candidate = baseline;
  Phase phase = Phase::screening;
  int round = 0;
  std::size_t most_runs_left = 0;  // this one included
};

// What one run measured: a positive score for each row, such as a message size. All runs have the
// same rows, and the overall score is their geometric mean.
using RowScores = std::vector<double>;

struct Experiment {
  // Nothing for a run that failed or was cut short. The baseline has a score before any other
  // candidate runs.
  std::function<std::optional<RowScores>(const NextRun&)> run;
  // The share of the budget that is used. At 1, nothing more is run.
  std::function<double()> spent = [] { return 0.0; };
};

struct Method {
  std::uint64_t seed = 0;
  bool higher_wins = false;
  double least_gain = 0;  // 0.05 if a winner must be shown to be over 5% better
  double risk = 0.023;    // of naming a winner that is none
};

enum class CandidateStatus : std::uint8_t {
  contender,  // still in when screening ended
  dropped,
  failed,
  mixed,   // led, but is clearly worse than the baseline in some row
  leader,  // led, but was not shown to beat the baseline
  winner,
};

// A candidate that led has its ratios from its fresh runs alone.
struct CandidateResult {
  CandidateStatus status = CandidateStatus::contender;
  std::vector<RowScores> runs{};
  std::optional<Ratio> ratio{};
  std::vector<Ratio> row_ratios{};
  std::optional<std::size_t> worse_row{};  // why it is `mixed`
};

struct Findings {
  std::vector<CandidateResult> candidates;
  std::optional<std::size_t> winner{};
  bool cut_short = false;
};

// `count` includes the baseline.
Findings measure_in_rounds(std::size_t count, const Method& method, const Experiment& experiment);

}  // namespace amca
