// amca-compare, which `amca compare` becomes.
#include <algorithm>
#include <iterator>
#include <map>

#include "launcher/commands/commands.hpp"
#include "launcher/compare/report.hpp"
#include "launcher/compare/runs.hpp"
#include "launcher/measure/measuring_options.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/records/record.hpp"
#include "launcher/sources/applied.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view help = R"(Usage: amca compare [OPTIONS] -- COMMAND...

Runs a command under several candidate settings in shuffled rounds, and names a winner only if it
beats the baseline on fresh runs.

  amca compare -am site --try btl_sm_eager_limit=4k --try btl_sm_eager_limit=16k \
      --metric 'latency ([-+.0-9eE]+)' --save best.conf -- mpirun -n 2 ./bench
  amca compare --try pml=ob1 --rows '^(\d+) +(\S+)' -- mpirun -n 2 ./osu_latency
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
  add("rows", po::value(&options.rows)->value_name("REGEX"),
      "score each row of a table; the two groups are its key and its score");
  add("higher", po::bool_switch(&options.higher), "the higher score wins");
  add("seed", po::value(&options.seed)->value_name("N"),
      "for the order of the runs (default: random)");
  add("timeout", po::value(&options.timeout)->value_name("TIME"),
      "for one run: 90, 90s, 5m, 2h (default: 5 s more than five times the baseline's)");
  add("budget", po::value(&options.budget)->value_name("TIME"), "for all runs");
  add("csv", po::value(&options.csv)->value_name("FILE"), "write every run to this file");
  add("save", po::value(&options.save)->value_name("FILE"),
      "write the winner, if there is one, as a set");
  add_json_option(own, options.json);
  return own;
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

void refuse_bad_outputs(const CompareOptions& options, const std::vector<LaunchPlan>& plans) {
  if (!options.csv.empty() && full_path(options.csv) == full_path(options.save)) {
    throw Failure("--csv and --save name the same file");
  }
  for (const fs::path& path : {options.csv, options.save}) {
    if (!path.empty()) {
      refuse_bad_output(path, plans);
    }
  }
}

// A setting that does nothing could win only by chance. One that is idle in some combinations only,
// as a BTL's parameter is beside one of two PMLs, is fine.
void refuse_idle_candidates(const Comparison& comparison, Diagnostics& diagnostics) {
  const auto is_in_baseline = [&](const Setting& setting) {
    return std::ranges::any_of(comparison.plans[baseline].settings, [&](const Resolved& usual) {
      return usual.winner.written == setting;
    });
  };
  std::map<std::string, bool> ever_takes_effect;  // by the option that asks for it
  for (std::size_t i = baseline + 1; i < comparison.plans.size(); ++i) {
    for (const Resolved& setting : comparison.plans[i].settings) {
      const Setting& written = setting.winner.written;
      if (!is_in_baseline(written)) {
        ever_takes_effect[is_set(written.origin.source)
                              ? "--try-set " + comparison.candidates[i].set
                              : "--try " + written.name + "=" + written.value] |=
            setting.winner.effect != Effect::idle;
      }
    }
  }
  for (const auto& [option, takes_effect] : ever_takes_effect) {
    if (!takes_effect) {
      diagnostics.push_back(
          {Severity::error,
           quote(option) + " would do nothing in this job, so there is nothing to measure"});
    }
  }
}

// The command's own options or the environment may outrank what is tried.
void warn_of_unchanged_jobs(const Comparison& comparison, Diagnostics& diagnostics) {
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
    if (plan.read_a_pipe) {
      throw Failure("each candidate reads the sets anew, so a set cannot come from a pipe");
    }
    std::ranges::move(plan.diagnostics, std::back_inserter(diagnostics));
    comparison.plans.push_back(std::move(plan));
  }
  warn_of_unchanged_jobs(comparison, diagnostics);
  if (!request.options.no_check) {
    refuse_idle_candidates(comparison, diagnostics);
  }
  drop_repeats(diagnostics);
  return report_and_decide(std::move(diagnostics), request.options);
}

// A closed stdout must not cost the saved set.
void report_and_save(const Comparison& comparison, const CompareOptions& options,
                     const Installation& installation) {
  const SignalHandler broken_pipe(SIGPIPE, SIG_IGN);
  options.json ? print_json(report_json(comparison)) : print(report_text(comparison));
  if (const auto winner = comparison.findings.winner; winner && !options.save.empty()) {
    write_record(options.save.string(), evidence(comparison), comparison.plans[*winner],
                 installation);
  }
}

int compare_command(Words words, const Environment& environment) {
  CompareOptions options;
  auto shared = parse_options(words, {help, Operands::launch}, describe(options), environment);
  if (!shared) {
    return 0;
  }
  ReplayedInput input;
  Comparison comparison{candidates_of(options), Scorer(options.metric, options.rows),
                        Method{options.seed.number, options.higher}};
  const Request request = request_of(std::move(*shared));
  const Installation installation = installation_for(request, environment);
  if (!plan_all(comparison, request, installation, environment)) {
    return exit_refused;
  }
  refuse_bad_outputs(options, comparison.plans);

  CsvLog csv(options.csv.string(), !options.rows.empty());
  const Runner runner(options.budget.seconds);
  run_comparison(comparison, {runner, options.timeout.seconds, input, csv,
                              Progress(!is_logged(LogLevel::warn))});
  report_and_save(comparison, options, installation);
  csv.check();
  if (Runner::interruption() != 0) {
    return 128 + Runner::interruption();
  }
  return comparison.findings.candidates[baseline].status == CandidateStatus::failed ? 1 : 0;
}

}  // namespace
}  // namespace amca

int main(int argc, char** argv) { return amca::run_program(amca::compare_command, argc, argv); }
