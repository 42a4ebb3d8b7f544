#include "launcher/compare/runs.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// A run that takes this much longer than the baseline's longest is taken to hang.
constexpr int timeout_factor = 5;
constexpr Seconds timeout_allowance{5};

constexpr std::size_t outputs_shown = 3;

// Zero until the baseline has run.
Seconds derived_timeout(const std::vector<Run>& runs) {
  Seconds timeout{};
  for (const Run& run : runs) {
    if (run.slot.candidate == baseline && run.scores) {
      timeout = std::max(timeout, timeout_factor * run.elapsed + timeout_allowance);
    }
  }
  return timeout;
}

void show_start(const Comparison& comparison, const NextRun& next, const RunSetup& setup) {
  const std::size_t done = comparison.runs.size();
  std::optional<Seconds> left = setup.runner.budget_left();
  if (done > 0) {
    Seconds expected{};
    for (const Run& run : comparison.runs) {
      expected += run.elapsed * next.most_runs_left / done;
    }
    left = std::min(expected, left.value_or(expected));
  }
  setup.progress.show_bar(
      static_cast<double>(done) / static_cast<double>(done + next.most_runs_left),
      fmt::format("run {}", done + 1), left, comparison.candidates[next.candidate].label());
}

void show_end(const Comparison& comparison, const JobResult& job, const RunSetup& setup) {
  const Run& run = comparison.runs.back();
  std::string line =
      fmt::format("run {} ({} round {}): {}: ", comparison.runs.size(), phase_name(run.slot.phase),
                  run.slot.round, printable(comparison.candidates[run.slot.candidate].label()));
  if (run.scores) {
    setup.progress.erase_bar();
    setup.progress.show_routine(fmt::format("{}{:.6g}\n", line, geometric_mean(*run.scores)));
    return;
  }
  line += run.status;
  if (job.end == JobEnd::timed_out && setup.timeout == Seconds::zero()) {
    line += fmt::format(" after {:.1f} s, far more than the baseline needs; --timeout allows more",
                        derived_timeout(comparison.runs).count());
  }
  const auto failures =
      std::ranges::count_if(comparison.runs, [](const Run& other) { return !other.scores; });
  setup.progress.show(
      line + "\n" + (static_cast<std::size_t>(failures) <= outputs_shown ? job.quoted_tail() : ""));
}

std::optional<RowScores> run_one(Comparison& comparison, const NextRun& next,
                                 const RunSetup& setup) {
  show_start(comparison, next, setup);
  const JobResult job = setup.input.run(
      setup.runner, comparison.plans[next.candidate].command,
      setup.timeout > Seconds::zero() ? setup.timeout : derived_timeout(comparison.runs));
  Run& run = comparison.runs.emplace_back(Run{next, job.elapsed, job.summary()});
  try {
    if (job.end == JobEnd::succeeded) {
      run.scores = comparison.scorer.score(job);
    }
  } catch (const NoScore& reason) {
    run.status = std::string("no score: ") + reason.what();
  }
  setup.csv.add_last_run(comparison);
  show_end(comparison, job, setup);
  return run.scores;
}

}  // namespace

void run_comparison(Comparison& comparison, const RunSetup& setup) {
  comparison.findings =
      measure_in_rounds(comparison.candidates.size(), comparison.method,
                        {[&](const NextRun& next) { return run_one(comparison, next, setup); },
                         [&] { return setup.runner.spent(); }});
}

}  // namespace amca
