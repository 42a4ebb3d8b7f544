#include "launcher/measure/rounds.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <span>
#include <utility>

namespace amca {
namespace {

constexpr int screening_rounds = 7;
constexpr int rounds_before_dropping = 2;  // one wild run must not put the best candidate out
constexpr int rounds_for_a_clear_loss = 3;
constexpr std::size_t fewest_kept = 4;
constexpr std::size_t drift_window = 15;  // runs
constexpr double screening_share = 0.6;   // of a budget
constexpr int baseline_failures_allowed = 2;
constexpr double interval_risk = 0.025;  // on each side
constexpr double tolerated_row_loss = 0.05;

// The confirmation tests after these numbers of pairs, and stops at the first test that decides.
struct Test {
  std::size_t pairs;
  double share_of_risk;
};
constexpr std::array<Test, 3> tests = {{{6, 1.0 / 23}, {12, 2.0 / 23}, {18, 20.0 / 23}}};

std::size_t kept_after(int rounds, std::size_t candidates) {
  return rounds < rounds_before_dropping ? candidates : std::max(fewest_kept, candidates >> rounds);
}

// A cost is the logarithm of a score, with the sign that makes lower better.
struct RunCosts {
  std::size_t candidate;
  std::vector<double> rows;
};

// A candidate's costs less those of the baseline in the same round.
struct Differences {
  std::vector<double> overall;
  std::vector<std::vector<double>> by_row;

  void add(const RunCosts& run, const RunCosts& base) {
    overall.push_back(mean(run.rows) - mean(base.rows));
    by_row.resize(run.rows.size());
    for (std::size_t row = 0; row < by_row.size(); ++row) {
      by_row[row].push_back(run.rows[row] - base.rows[row]);
    }
  }

  // The first row that loses more than is tolerated, with the chance `risk` that it does not.
  [[nodiscard]] std::optional<std::size_t> worse_row(double risk) const {
    for (std::size_t row = 0; row < by_row.size() && by_row.size() > 1; ++row) {
      const Estimate loss = estimate(by_row[row]);
      if (loss.mean - loss.margin(risk) > std::log1p(tolerated_row_loss)) {
        return row;
      }
    }
    return std::nullopt;
  }
};

class Rounds {
 public:
  Rounds(std::size_t count, const Method& method, const Experiment& experiment)
      : method_(method),
        experiment_(experiment),
        sign_(method.higher_wins ? -1 : 1),
        random_(method.seed),
        findings_{std::vector<CandidateResult>(count)},
        drift_free_costs_(count),
        differences_(count),
        remaining_(count - 1) {
    std::iota(remaining_.begin(), remaining_.end(), baseline + 1);
  }

  Findings measure() && {
    screen();
    // A leader that is disqualified gives way to the next. One that is merely no better than the
    // baseline ends the search, since the others looked worse still.
    while (!remaining_.empty() && !is_over() && !confirm(remaining_.front())) {
      if (remaining_.empty()) {
        readmit_best_dropped();
      }
    }
    for (std::size_t i = 0; i < differences_.size(); ++i) {
      state_ratios(differences_[i], findings_.candidates[i]);
    }
    return std::move(findings_);
  }

 private:
  void screen() {
    for (int round = 1; round <= screening_rounds && remaining_.size() > 1 && !is_over(); ++round) {
      if (round > 1 && experiment_.spent() > screening_share) {
        return;
      }
      std::size_t later_runs = 2 * tests.back().pairs;
      for (int next = round; next < screening_rounds; ++next) {
        later_runs += 1 + std::min(remaining_.size(), kept_after(next, differences_.size() - 1));
      }
      remove_drift(run_round(remaining_, Phase::screening, round, later_runs));
      sort_best_first(remaining_);
      drop_losers(round);
    }
  }

  // Each cost is taken against the median of the runs around it.
  void remove_drift(const std::vector<RunCosts>& runs) {
    std::vector<double> costs(runs.size());
    std::ranges::transform(runs, costs.begin(), [](const RunCosts& run) { return mean(run.rows); });
    const std::size_t width = std::min(costs.size(), drift_window);
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const std::size_t first = std::min(i - std::min(i, width / 2), costs.size() - width);
      const auto around = std::span(costs).subspan(first, width);
      const double cost = costs[i] - median({around.begin(), around.end()});
      std::vector<double>& own = drift_free_costs_[runs[i].candidate];
      own.insert(std::ranges::upper_bound(own, cost), cost);
    }
  }

  // By the cost a third of the way from the best, since a disturbance makes a run worse and hardly
  // ever better.
  void sort_best_first(std::vector<std::size_t>& candidates) const {
    std::ranges::stable_sort(candidates, {}, [&](std::size_t candidate) {
      const std::vector<double>& own = drift_free_costs_[candidate];
      return own.empty() ? HUGE_VAL : own[(own.size() - 1) / 3];
    });
  }

  void drop_losers(int rounds) {
    const std::vector<std::size_t> ranked = remaining_;
    const auto loses_to = [&](std::size_t candidate, std::size_t rival) {
      return std::ssize(drift_free_costs_[rival]) >= rounds_for_a_clear_loss &&
             drift_free_costs_[candidate].front() > drift_free_costs_[rival].back();
    };
    for (std::size_t place = 0; place < ranked.size() && !findings_.cut_short; ++place) {
      if (place >= kept_after(rounds, differences_.size() - 1) ||
          loses_to(ranked[place], ranked.front()) || loses_to(ranked[place], baseline) ||
          falls_short(ranked[place])) {
        take_out(ranked[place], CandidateStatus::dropped);
      }
    }
  }

  // Whether a least gain is asked for, and none of the candidate's runs has shown that much.
  [[nodiscard]] bool falls_short(std::size_t candidate) const {
    const std::vector<double>& differences = differences_[candidate].overall;
    return method_.least_gain > 0 && std::ssize(differences) >= rounds_before_dropping &&
           std::ranges::min(differences) > -std::log1p(method_.least_gain);
  }

  // It may have lost only to leaders that are out by now.
  void readmit_best_dropped() {
    std::vector<std::size_t> promising;
    for (std::size_t i = 0; i < differences_.size(); ++i) {
      if (findings_.candidates[i].status == CandidateStatus::dropped &&
          !differences_[i].overall.empty() && median(differences_[i].overall) < 0) {
        promising.push_back(i);
      }
    }
    sort_best_first(promising);
    remaining_.assign(promising.begin(), promising.begin() + (promising.empty() ? 0 : 1));
  }

  // The runs that chose the leader flatter it, so only fresh ones count. False if it is
  // disqualified.
  bool confirm(std::size_t leader) {
    CandidateStatus& status = findings_.candidates[leader].status;
    status = CandidateStatus::leader;
    const Differences screened = std::exchange(differences_[leader], {});
    const std::vector<double>& fresh = differences_[leader].overall;
    int round = 0;
    for (const Test& test : tests) {
      while (fresh.size() < test.pairs && status == CandidateStatus::leader && !is_over()) {
        run_round({leader}, Phase::confirmation, ++round,
                  2 * (tests.back().pairs - fresh.size() - 1));
      }
      if (fresh.size() < test.pairs || decide(leader, test)) {
        break;
      }
    }
    if (fresh.empty()) {
      differences_[leader] = screened;
    }
    return status >= CandidateStatus::leader;
  }

  // False if more pairs are needed.
  bool decide(std::size_t leader, const Test& test) {
    const Differences& fresh = differences_[leader];
    CandidateResult& result = findings_.candidates[leader];
    // One of many rows easily looks bad by chance, so it takes more to end the tests early.
    const bool is_last = &test == &tests.back();
    result.worse_row =
        fresh.worse_row(interval_risk / static_cast<double>(is_last ? 1 : fresh.by_row.size()));
    if (result.worse_row) {
      take_out(leader, CandidateStatus::mixed);
      return true;
    }
    const Estimate overall = estimate(fresh.overall);
    const double excess = overall.mean + std::log1p(method_.least_gain);
    constexpr double even_odds = 0.5;
    const bool a_row_is_in_doubt = !is_last && fresh.worse_row(even_odds);
    if (excess + overall.margin(method_.risk * test.share_of_risk) < 0 && !a_row_is_in_doubt) {
      result.status = CandidateStatus::winner;
      findings_.winner = leader;
      return true;
    }
    return excess >= (&test == &tests.front() ? overall.margin(interval_risk) : 0);
  }

  // Runs `candidates` and the baseline once each, in random order.
  std::vector<RunCosts> run_round(std::vector<std::size_t> candidates, Phase phase, int round,
                                  std::size_t later_runs) {
    std::vector<RunCosts> runs;
    // At the very start the baseline goes first, so that it is known how long a run should take.
    while (findings_.candidates[baseline].runs.empty() && !is_over()) {
      run_once({baseline, phase, round, later_runs + candidates.size() + 1}, runs);
    }
    if (runs.empty()) {
      candidates.push_back(baseline);
    }
    std::ranges::shuffle(candidates, random_);
    for (std::size_t i = 0; i < candidates.size() && !is_over(); ++i) {
      run_once({candidates[i], phase, round, later_runs + candidates.size() - i}, runs);
    }
    const auto base = std::ranges::find(runs, baseline, &RunCosts::candidate);
    for (const RunCosts& run : runs) {
      if (run.candidate != baseline && base != runs.end()) {
        differences_[run.candidate].add(run, *base);
      }
    }
    return runs;
  }

  void run_once(const NextRun& next, std::vector<RunCosts>& runs) {
    if (const std::optional<RowScores> scores = experiment_.run(next)) {
      findings_.candidates[next.candidate].runs.push_back(*scores);
      runs.push_back({next.candidate, *scores});
      for (double& row : runs.back().rows) {
        row = sign_ * std::log(row);
      }
    } else if (!is_over() &&
               (next.candidate != baseline || ++baseline_failures_ > baseline_failures_allowed)) {
      take_out(next.candidate, CandidateStatus::failed);
    }
  }

  void take_out(std::size_t candidate, CandidateStatus status) {
    findings_.candidates[candidate].status = status;
    std::erase(remaining_, candidate);
  }

  bool is_over() {
    findings_.cut_short |= experiment_.spent() >= 1;
    return findings_.cut_short || findings_.candidates[baseline].status == CandidateStatus::failed;
  }

  void state_ratios(const Differences& differences, CandidateResult& result) const {
    const std::size_t pairs = differences.overall.size();
    if (pairs == 0) {
      return;
    }
    const auto estimate_of = [&](const std::vector<double>& values) {
      return pairs > 1 ? estimate(values) : Estimate{values.front()};
    };
    const auto ratio_of = [&](const Estimate& difference) {
      const double centre = sign_ * difference.mean;
      const double margin = pairs > 1 ? difference.margin(interval_risk) : 0;
      return Ratio{std::exp(centre), std::exp(centre - margin), std::exp(centre + margin), pairs};
    };
    // A few runs say next to nothing about their own noise.
    const std::optional<Estimate> pooled =
        pairs < tests.front().pairs ? pooled_estimate(differences.overall, drift_free_costs_)
                                    : std::nullopt;
    result.ratio = ratio_of(pooled.value_or(estimate_of(differences.overall)));
    for (const std::vector<double>& row : differences.by_row) {
      result.row_ratios.push_back(ratio_of(estimate_of(row)));
    }
  }

  const Method& method_;
  const Experiment& experiment_;
  double sign_;
  std::mt19937_64 random_;
  Findings findings_;
  std::vector<std::vector<double>> drift_free_costs_;  // of each candidate, sorted
  std::vector<Differences> differences_;
  std::vector<std::size_t> remaining_;  // the best first, without the baseline
  int baseline_failures_ = 0;
};

}  // namespace

Findings measure_in_rounds(std::size_t count, const Method& method, const Experiment& experiment) {
  return Rounds(count, method, experiment).measure();
}

}  // namespace amca
