#include "launcher/compare/tournament.hpp"

#include <cmath>
#include <random>

#include "launcher/compare/statistics.hpp"
#include "test/support/catch.hpp"

using namespace amca;

namespace {

constexpr std::uint64_t trials = 1000;

// A shared machine: 7% noise, a speed that wanders and swings, and one run in ten disturbed.
class Machine {
 public:
  explicit Machine(std::uint64_t seed) : random_(seed) {}

  double time(double true_time) {
    wander_ += 0.01 * normal_(random_);
    const double swing = 0.1 * std::sin(++runs_ / 20.0);
    const double disturbance = uniform_(random_) < 0.1 ? 1.5 + 2.5 * uniform_(random_) : 1;
    return true_time * disturbance * std::exp(wander_ + swing + 0.07 * normal_(random_));
  }

  [[nodiscard]] int runs() const { return runs_; }

 private:
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
  std::uniform_real_distribution<double> uniform_;
  double wander_ = 0;
  int runs_ = 0;
};

}  // namespace

TEST_CASE("among equal candidates, a winner is named at most 5% of the time") {
  const std::size_t count = GENERATE(2U, 5U, 37U);
  std::uint64_t named = 0;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    Machine machine(seed + trials);
    named +=
        hold_tournament(count, false, seed, {[&](const Turn&) { return machine.time(1); }}).winner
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
    Machine machine(seed + trials);
    const std::size_t best = 1 + seed % 36;
    const Verdict verdict = hold_tournament(
        37, higher_wins, seed, {[&](const Turn& turn) {
          // A quarter less time, or a quarter more throughput.
          const double better = higher_wins ? 0.8 : 0.75;
          return std::pow(machine.time(turn.candidate == best ? better : 1), higher_wins ? -1 : 1);
        }});
    found += verdict.winner == best ? 1U : 0U;
    most_runs = std::max(most_runs, machine.runs());
    all_runs += machine.runs();
  }
  WARN("found in " << found << " of " << trials << ", in " << all_runs / trials
                   << " runs on average and " << most_runs << " at most");
  CHECK(found >= trials * 95 / 100);
  CHECK(most_runs <= 360 * 40 / 100);
}

TEST_CASE("a candidate that fails never wins, and the next best takes its place") {
  const Verdict verdict =
      hold_tournament(3, false, 1, {[](const Turn& turn) -> std::optional<double> {
                        if (turn.candidate == 1 && turn.phase == Phase::confirmation) {
                          return std::nullopt;
                        }
                        return turn.candidate == baseline ? 2 : 1;
                      }});
  CHECK(verdict.standings[2].fate != Fate::failed);
  CHECK(verdict.winner == 2);
}

TEST_CASE("nothing runs once the budget is spent") {
  int runs = 0;
  const Verdict verdict = hold_tournament(
      9, false, 1, {[&](const Turn&) { return 1.0 + ++runs; }, [&] { return runs / 5.0; }});
  CHECK(runs == 5);
  CHECK(verdict.cut_short);
  CHECK_FALSE(verdict.winner);
}

TEST_CASE("the trimmed mean and its interval agree with a calculation by hand") {
  // Trimmed: 2 3 4. Winsorized: 2 2 3 4 4, whose squares about the mean add up to 4.
  const Estimate result = estimate({100, 1, 2, 3, 4});
  CHECK(std::abs(result.mean - 3) < 1e-9);
  CHECK(std::abs(result.margin(0.025) - 4.302653 * std::sqrt(4.0 / 6)) < 1e-5);
}
