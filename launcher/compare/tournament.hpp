#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

// The method of `amca compare`, apart from running anything. docs/compare.md describes it.
namespace amca {

constexpr std::size_t baseline = 0;

enum class Phase : std::uint8_t { screening, confirmation };

constexpr const char* phase_name(Phase phase) {
  return phase == Phase::screening ? "screening" : "confirmation";
}

struct Turn {
  std::size_t candidate = baseline;
  Phase phase = Phase::screening;
  int round = 0;
  std::size_t most_runs_left = 0;  // this one included
};

struct Arena {
  // A positive score, or nothing for a run that failed or was cut short.
  std::function<std::optional<double>(const Turn&)> run;
  // The share of the budget that is used. At 1, nothing more is run.
  std::function<double()> spent = [] { return 0.0; };
};

enum class Fate : std::uint8_t { contender, dropped, failed, leader, winner };

// A candidate's score over the baseline's, with a 95% interval once there are two pairs of runs.
struct Ratio {
  double value = 1;
  double low = 1;
  double high = 1;
  std::size_t pairs = 0;

  [[nodiscard]] bool has_interval() const { return pairs > 1; }
};

struct Standing {
  Fate fate = Fate::contender;
  std::vector<double> scores{};
  std::optional<Ratio> ratio{};  // the leader's is from its fresh runs alone
};

struct Verdict {
  std::vector<Standing> standings;
  std::optional<std::size_t> winner{};
  bool cut_short = false;
};

// `count` includes the baseline.
Verdict hold_tournament(std::size_t count, bool higher_wins, std::uint64_t seed,
                        const Arena& arena);

}  // namespace amca
