// amca-compare, which `amca compare` becomes.
#include <unistd.h>

#include <charconv>
#include <random>

#include "launcher/commands/commands.hpp"
#include "launcher/compare/progress.hpp"
#include "launcher/compare/report.hpp"
#include "launcher/os/atomic_file.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/plan/record.hpp"
#include "launcher/sources/applied.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::uint64_t seed_of(const std::string& text) {
  std::uint64_t seed = std::random_device()();
  const char* last = text.data() + text.size();
  if (const auto read = std::from_chars(text.data(), last, seed);
      !text.empty() && (read.ec != std::errc() || read.ptr != last)) {
    throw Failure("--seed needs a whole number, not " + quote(text));
  }
  return seed;
}

Request request_of(Options options) {
  if (options.rest.empty()) {
    throw Failure("nothing to run; put the command after --");
  }
  const std::string& first = options.rest.front();
  if (first.starts_with('-') || is_mpirun_name(first)) {
    options.after_dashes = false;
    return launch_request(std::move(options));
  }
  return exec_request(std::move(options));
}

// An allocation is costly, so what can go wrong at the end is found out at the start.
void refuse_bad_outputs(const Options& options, const std::vector<LaunchPlan>& plans) {
  if (!options.csv.empty() && absolute_path(options.csv) == absolute_path(options.save)) {
    throw Failure("--csv and --save name the same file");
  }
  for (const std::string& path : {options.csv, options.save}) {
    if (path.empty()) {
      continue;
    }
    for (const LaunchPlan& plan : plans) {
      refuse_to_replace_sets(path, plan);
    }
    const auto status = file_status(path);
    if ((status && S_ISDIR(status->st_mode)) ||
        access((status ? path : folder_of(path)).c_str(), W_OK) != 0) {
      throw Failure("cannot write " + quote(path));
    }
  }
}

// The command's own options or the environment may outrank what is tried.
void warn_of_twins(const Comparison& comparison, Diagnostics& diagnostics) {
  const auto job_of = [&](std::size_t candidate) {
    EnvironmentChanges changes = comparison.plans[candidate].changes;
    changes.erase(std::string(applied_variable));
    return std::pair(comparison.plans[candidate].command.argv, changes);
  };
  for (std::size_t i = baseline + 1; i < comparison.plans.size(); ++i) {
    if (job_of(i) == job_of(baseline)) {
      diagnostics.push_back({Severity::warning, quote(comparison.candidates[i].label()) +
                                                    " gives the same job as the baseline"});
    }
  }
}

// False if any candidate is refused.
bool plan_all(Comparison& comparison, const Request& request, const Installation& installation,
              const Environment& environment) {
  Diagnostics diagnostics;
  for (const Candidate& candidate : comparison.candidates) {
    LaunchPlan plan = plan_launch(request_with(request, candidate), installation, environment);
    if (plan.drained_a_pipe) {
      throw Failure("each candidate reads the sets anew, so a set cannot come from a pipe");
    }
    std::ranges::move(plan.diagnostics, std::back_inserter(diagnostics));
    comparison.plans.push_back(std::move(plan));
  }
  warn_of_twins(comparison, diagnostics);
  drop_repeats(diagnostics);
  return report_and_decide(std::move(diagnostics), request.options);
}

void measure(Comparison& comparison, const Runner& runner, Progress progress) {
  const auto run = [&](const Turn& turn) {
    const std::string label = comparison.candidates[turn.candidate].label();
    progress.starting(turn, label, runner.budget_left());
    const Run& done =
        comparison.runs.emplace_back(runner.run(comparison.plans[turn.candidate].command, turn));
    progress.finished(done, label);
    return done.score;
  };
  comparison.verdict = hold_tournament(comparison.candidates.size(), comparison.higher_wins,
                                       comparison.seed, {run, [&] { return runner.spent(); }});
}

// A closed stdout must not cost the files, nor a full disk the table.
void deliver(const Comparison& comparison, const Options& options,
             const Installation& installation) {
  const SignalHandler broken_pipe(SIGPIPE, SIG_IGN);
  options.json ? print_json(report_json(comparison)) : print(report_text(comparison));
  if (const auto winner = comparison.verdict.winner; winner && !options.save.empty()) {
    write_record(options.save, evidence(comparison), comparison.plans[*winner], installation);
  }
  if (!options.csv.empty()) {
    write_users_file(options.csv, report_csv(comparison));
  }
}

int compare_command(Options&& options, const Environment& environment) {
  Comparison comparison{candidates_of(options)};
  comparison.metric = options.metric;
  comparison.higher_wins = options.higher;
  comparison.seed = seed_of(options.seed);
  const Request request = request_of(std::move(options));
  const Installation installation = installation_for(request, environment);
  if (!plan_all(comparison, request, installation, environment)) {
    return exit_refused;
  }
  refuse_bad_outputs(request.options, comparison.plans);

  const Runner runner(request.options);
  measure(comparison, runner,
          Progress(parse_log_level(request.options.log_level) == LogLevel::error));
  deliver(comparison, request.options, installation);
  if (Runner::interruption() != 0) {
    return 128 + Runner::interruption();
  }
  const Standing& base = comparison.verdict.standings[baseline];
  return base.fate == Fate::failed || (base.scores.empty() && !comparison.verdict.cut_short) ? 1
                                                                                             : 0;
}

}  // namespace
}  // namespace amca

int main(int argc, char** argv) {
  const amca::Environment environment(environ);
  return amca::guarded(environment, [&] {
    const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    return amca::run_subcommand(amca::find_subcommand("compare"), amca::compare_command, words,
                                environment);
  });
}
