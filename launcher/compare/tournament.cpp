#include "launcher/compare/tournament.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <numeric>
#include <random>
#include <span>
#include <utility>

#include "launcher/compare/statistics.hpp"

namespace amca {
namespace {

constexpr int screening_rounds = 7;
constexpr int rounds_before_a_cut = 2;  // one wild run must not put the best candidate out
constexpr int rounds_for_a_clear_loss = 3;
constexpr std::size_t finalists = 4;
constexpr std::size_t neighbourhood = 15;
constexpr double screening_share = 0.6;  // of a budget
constexpr int baseline_failures_allowed = 2;
constexpr double interval_risk = 0.025;

// The confirmation stops at the first look that decides. The risks of naming a winner that is none
// add up to 2.3%.
struct Look {
  std::size_t pairs;
  double risk;
};
constexpr std::array<Look, 3> looks = {{{6, 0.001}, {12, 0.002}, {18, 0.02}}};

std::size_t field_after(int rounds, std::size_t entrants) {
  return rounds < rounds_before_a_cut ? entrants : std::max(finalists, entrants >> rounds);
}

// The logarithm of a score, with the sign that makes lower better.
struct Cost {
  std::size_t candidate;
  double value;
};

class Tournament {
 public:
  Tournament(std::size_t count, bool higher_wins, std::uint64_t seed, const Arena& arena)
      : arena_(arena),
        sign_(higher_wins ? -1 : 1),
        random_(seed),
        verdict_{std::vector<Standing>(count)},
        handicaps_(count),
        differences_(count),
        field_(count - 1) {
    std::iota(field_.begin(), field_.end(), baseline + 1);
  }

  Verdict hold() && {
    screen();
    // A leader that fails gives way to the next; one that is no better than the baseline ends it.
    while (!field_.empty() && !is_over() && !confirm(field_.front())) {
    }
    for (std::size_t i = 0; i < differences_.size(); ++i) {
      verdict_.standings[i].ratio = ratio_of(differences_[i]);
    }
    return std::move(verdict_);
  }

 private:
  void screen() {
    for (int round = 1; round <= screening_rounds && field_.size() > 1 && !is_over(); ++round) {
      if (round > 1 && arena_.spent() > screening_share) {
        return;
      }
      std::size_t later = 2 * looks.back().pairs;
      for (int next = round; next < screening_rounds; ++next) {
        later += 1 + std::min(field_.size(), field_after(next, handicaps_.size() - 1));
      }
      rank(play(field_, Phase::screening, round, later));
      drop_losers(round);
    }
  }

  // Each cost is taken against the median of the runs around it, which removes drift.
  void rank(const std::vector<Cost>& costs) {
    const std::size_t width = std::min(costs.size(), neighbourhood);
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const std::size_t first = std::min(i - std::min(i, width / 2), costs.size() - width);
      std::vector<double> around(width);
      std::ranges::transform(std::span(costs).subspan(first, width), around.begin(), &Cost::value);
      const double handicap = costs[i].value - median(around);
      std::vector<double>& own = handicaps_[costs[i].candidate];
      own.insert(std::ranges::upper_bound(own, handicap), handicap);
    }
    // By the cost a third of the way from the best, since a disturbance makes a run worse and
    // hardly ever better.
    std::ranges::stable_sort(field_, {}, [&](std::size_t candidate) {
      const std::vector<double>& own = handicaps_[candidate];
      return own.empty() ? HUGE_VAL : own[(own.size() - 1) / 3];
    });
  }

  void drop_losers(int rounds) {
    const std::vector<std::size_t> ranked = field_;
    const auto loses_to = [&](std::size_t candidate, std::size_t rival) {
      return std::ssize(handicaps_[rival]) >= rounds_for_a_clear_loss &&
             handicaps_[candidate].front() > handicaps_[rival].back();
    };
    for (std::size_t place = 0; place < ranked.size() && !verdict_.cut_short; ++place) {
      if (place >= field_after(rounds, handicaps_.size() - 1) ||
          loses_to(ranked[place], ranked.front()) || loses_to(ranked[place], baseline)) {
        retire(ranked[place], Fate::dropped);
      }
    }
  }

  // The runs that chose the leader flatter it, so only fresh ones count. False if it failed.
  bool confirm(std::size_t leader) {
    Fate& fate = verdict_.standings[leader].fate;
    fate = Fate::leader;
    const std::vector<double> screened = std::exchange(differences_[leader], {});
    const std::vector<double>& fresh = differences_[leader];
    int round = 0;
    for (const Look& look : looks) {
      while (fresh.size() < look.pairs && fate == Fate::leader && !is_over()) {
        play({leader}, Phase::confirmation, ++round, 2 * (looks.back().pairs - fresh.size() - 1));
      }
      if (fresh.size() < look.pairs) {
        break;
      }
      const Estimate gain = estimate(fresh);
      if (gain.mean + gain.margin(look.risk) < 0) {
        fate = Fate::winner;
        verdict_.winner = leader;
        break;
      }
      if (gain.mean >= (&look == &looks.front() ? gain.margin(interval_risk) : 0)) {
        break;
      }
    }
    if (fresh.empty()) {
      differences_[leader] = screened;
    }
    return fate != Fate::failed;
  }

  // Runs `entrants` and the baseline once each, in random order, and gives their costs.
  std::vector<Cost> play(std::vector<std::size_t> entrants, Phase phase, int round,
                         std::size_t later_runs) {
    entrants.push_back(baseline);
    std::ranges::shuffle(entrants, random_);
    std::vector<Cost> costs;
    for (std::size_t i = 0; i < entrants.size() && !is_over(); ++i) {
      const std::size_t candidate = entrants[i];
      if (const auto score =
              arena_.run({candidate, phase, round, later_runs + entrants.size() - i})) {
        verdict_.standings[candidate].scores.push_back(*score);
        costs.push_back({candidate, sign_ * std::log(*score)});
      } else if (!is_over() &&
                 (candidate != baseline || ++baseline_failures_ > baseline_failures_allowed)) {
        retire(candidate, Fate::failed);
      }
    }
    const auto base = std::ranges::find(costs, baseline, &Cost::candidate);
    for (const auto& [candidate, cost] : costs) {
      if (candidate != baseline && base != costs.end()) {
        differences_[candidate].push_back(cost - base->value);
      }
    }
    return costs;
  }

  void retire(std::size_t candidate, Fate fate) {
    verdict_.standings[candidate].fate = fate;
    std::erase(field_, candidate);
  }

  bool is_over() {
    verdict_.cut_short |= arena_.spent() >= 1;
    return verdict_.cut_short || verdict_.standings[baseline].fate == Fate::failed;
  }

  [[nodiscard]] std::optional<Ratio> ratio_of(const std::vector<double>& differences) const {
    if (differences.empty()) {
      return std::nullopt;
    }
    const bool several = differences.size() > 1;
    Estimate difference = several ? estimate(differences) : Estimate{differences.front()};
    // A few runs say next to nothing about their own noise.
    if (differences.size() < looks.front().pairs) {
      difference = pooled_estimate(differences, handicaps_).value_or(difference);
    }
    const double centre = sign_ * difference.mean;
    const double margin = several ? difference.margin(interval_risk) : 0;
    return Ratio{std::exp(centre), std::exp(centre - margin), std::exp(centre + margin),
                 differences.size()};
  }

  const Arena& arena_;
  double sign_;
  std::mt19937_64 random_;
  Verdict verdict_;
  std::vector<std::vector<double>> handicaps_;    // against the runs around, sorted
  std::vector<std::vector<double>> differences_;  // against the baseline in the same round
  std::vector<std::size_t> field_;                // the best first, without the baseline
  int baseline_failures_ = 0;
};

}  // namespace

Verdict hold_tournament(std::size_t count, bool higher_wins, std::uint64_t seed,
                        const Arena& arena) {
  return Tournament(count, higher_wins, seed, arena).hold();
}

}  // namespace amca
