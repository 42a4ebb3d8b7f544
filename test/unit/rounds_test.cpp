#include "launcher/measure/rounds.hpp"

#include <array>
#include <cmath>

#include "test/support/catch.hpp"
#include "test/support/noisy_machine.hpp"

using namespace amca;
using test::NoisyMachine;

namespace {

constexpr std::uint64_t trials = 1000;

}  // namespace

TEST_CASE("among equal candidates, a winner is named at most 5% of the time") {
  const std::size_t count = GENERATE(2U, 5U, 37U);
  std::uint64_t named = 0;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    NoisyMachine machine(seed + trials);
    named += measure_in_rounds(
                 count, {seed}, {[&](const NextRun&) {
                   return RowScores{machine.time(1)};
                 }}).winner
                 ? 1U
                 : 0U;
  }
  WARN(count - 1 << " equal candidates: a winner in " << named << " of " << trials);
  CHECK(named <= trials * 5 / 100);
}

TEST_CASE("one of 36 that is 25% better is found 95% of the time, in 40% of the runs of ten each") {
  const bool higher_wins = GENERATE(false, true);
  std::uint64_t found = 0;
  int most_runs = 0;
  int all_runs = 0;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    NoisyMachine machine(seed + trials);
    const std::size_t best = 1 + seed % 36;
    const Findings findings = measure_in_rounds(
        37, {seed, higher_wins}, {[&](const NextRun& next) {
          // A quarter less time, or a quarter more throughput.
          const double better = higher_wins ? 0.8 : 0.75;
          return RowScores{
              std::pow(machine.time(next.candidate == best ? better : 1), higher_wins ? -1 : 1)};
        }});
    found += findings.winner == best ? 1U : 0U;
    most_runs = std::max(most_runs, machine.runs());
    all_runs += machine.runs();
  }
  WARN("found in " << found << " of " << trials << ", in " << all_runs / trials
                   << " runs on average and " << most_runs << " at most");
  CHECK(found >= trials * 95 / 100);
  CHECK(most_runs <= 360 * 40 / 100);
}

TEST_CASE("a candidate that fails never wins, and the next best takes its place") {
  const Findings findings =
      measure_in_rounds(3, {1}, {[](const NextRun& next) -> std::optional<RowScores> {
                          if (next.candidate == 1 && next.phase == Phase::confirmation) {
                            return std::nullopt;
                          }
                          return RowScores{next.candidate == baseline ? 2.0 : 1.0};
                        }});
  CHECK(findings.candidates[2].status != CandidateStatus::failed);
  CHECK(findings.winner == 2);
}

TEST_CASE("the best on average loses if one row of twenty is worse, and a sound runner-up wins") {
  constexpr std::uint64_t fewer_trials = 200;
  std::uint64_t uneven_wins = 0;
  std::uint64_t sound_wins = 0;
  for (std::uint64_t seed = 0; seed < fewer_trials; ++seed) {
    NoisyMachine machine(seed + trials);
    const Findings findings =
        measure_in_rounds(4, {seed}, {[&](const NextRun& next) {
                            RowScores rows(20, std::array{1.0, 0.5, 0.8, 1.0}.at(next.candidate));
                            rows[7] = next.candidate == 1 ? 1.5 : rows[7];
                            for (double& row : rows) {
                              row = machine.time(row);
                            }
                            return rows;
                          }});
    uneven_wins += findings.winner == 1 ? 1U : 0U;
    sound_wins += findings.winner == 2 ? 1U : 0U;
  }
  WARN("of " << fewer_trials << ": uneven " << uneven_wins << ", sound " << sound_wins);
  CHECK(uneven_wins <= fewer_trials * 5 / 100);
  CHECK(sound_wins >= fewer_trials * 90 / 100);
}

TEST_CASE("no candidate runs before the baseline has a score") {
  std::vector<std::size_t> order;
  measure_in_rounds(9, {GENERATE(1U, 2U, 3U)}, {[&](const NextRun& next) {
                      order.push_back(next.candidate);
                      return order.size() < 3 ? std::nullopt : std::optional(RowScores{1});
                    }});
  REQUIRE(order.size() > 9);
  CHECK(std::vector(order.begin(), order.begin() + 3) == std::vector(3, baseline));
}

TEST_CASE("nothing runs once the budget is spent") {
  int runs = 0;
  const Findings findings = measure_in_rounds(
      9, {1},
      {[&](const NextRun&) { return RowScores{1.0 + ++runs}; }, [&] { return runs / 5.0; }});
  CHECK(runs == 5);
  CHECK(findings.cut_short);
  CHECK_FALSE(findings.winner);
}

TEST_CASE("the trimmed mean and its interval agree with a calculation by hand") {
  // Trimmed: 2 3 4. Winsorized: 2 2 3 4 4, whose squares about the mean add up to 4.
  const Estimate result = estimate({100, 1, 2, 3, 4});
  CHECK(std::abs(result.mean - 3) < 1e-9);
  CHECK(std::abs(result.margin(0.025) - 4.302653 * std::sqrt(4.0 / 6)) < 1e-5);
}
