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

constexpr std::string_view help = R"(Usage: amca compare [OPTIONS] -- COMMAND...

Runs a command under several candidate settings in shuffled rounds, and names a winner only if it
beats the baseline on fresh runs.

  amca compare -am site --try btl_sm_eager_limit=4k --try btl_sm_eager_limit=16k \
      --metric 'latency ([0-9.]+)' --save best.conf -- mpirun -n 2 ./bench
)";

po::options_description describe(CompareOptions& options) {
  po::options_description own;
  auto add = own.add_options();
  add("try", po::value(&options.tries)->value_name("NAME=VALUE"),
      "a value to try; one name gives alternatives, and different names multiply");
  add("try-set", po::value(&options.try_sets)->value_name("SET"),
      "a set to try, by itself and with each --try");
  add("metric", po::value(&options.metric)->value_name("REGEX"),
      "score a run by the first group of this in its output (default: wall time)");
  add("higher", po::bool_switch(&options.higher), "the higher score wins");
  add("seed", po::value(&options.seed)->value_name("N"),
      "for the order of the runs (default: random)");
  add("timeout", po::value(&options.timeout)->value_name("TIME"), "for one run: 90, 90s, 5m, 2h");
  add("budget", po::value(&options.budget)->value_name("TIME"), "for all runs");
  add("csv", po::value(&options.csv)->value_name("FILE"), "write every run to this file");
  add("save", po::value(&options.save)->value_name("FILE"),
      "write the winner, if there is one, as a set");
  add_json_option(own, options.json);
  return own;
}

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
void refuse_bad_outputs(const CompareOptions& options, const std::vector<LaunchPlan>& plans) {
  if (!options.csv.empty() && full_path(options.csv) == full_path(options.save)) {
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
        access((status ? fs::path(path) : full_path(path).parent_path()).c_str(), W_OK) != 0) {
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
void deliver(const Comparison& comparison, const CompareOptions& options,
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

int compare_command(Words words, const Environment& environment) {
  CompareOptions options;
  auto shared = parse_options(words, {help, Operands::launch}, describe(options), environment);
  if (!shared) {
    return 0;
  }
  Comparison comparison{candidates_of(options)};
  comparison.metric = options.metric;
  comparison.higher_wins = options.higher;
  comparison.seed = seed_of(options.seed);
  const Request request = request_of(std::move(*shared));
  const Installation installation = installation_for(request, environment);
  if (!plan_all(comparison, request, installation, environment)) {
    return exit_refused;
  }
  refuse_bad_outputs(options, comparison.plans);

  const Runner runner(options);
  measure(comparison, runner, Progress(!is_logged(LogLevel::warn)));
  deliver(comparison, options, installation);
  if (Runner::interruption() != 0) {
    return 128 + Runner::interruption();
  }
  const Standing& base = comparison.verdict.standings[baseline];
  return base.fate == Fate::failed || (base.scores.empty() && !comparison.verdict.cut_short) ? 1
                                                                                             : 0;
}

}  // namespace
}  // namespace amca

int main(int argc, char** argv) { return amca::run_program(amca::compare_command, argc, argv); }
