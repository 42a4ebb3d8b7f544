// amca-tune, which `amca tune` becomes.
#include <algorithm>
#include <boost/filesystem/operations.hpp>
#include <chrono>
#include <functional>

#include "launcher/commands/commands.hpp"
#include "launcher/measure/rank_job.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/tune/candidates.hpp"
#include "launcher/tune/jobs.hpp"
#include "launcher/tune/report.hpp"
#include "launcher/tune/tune_options.hpp"
#include "paramsets/resolve/named_files.hpp"
#include "paramsets/text/text.hpp"

namespace amca::tune {
namespace {

constexpr std::string_view help = R"(Usage: amca tune [OPTIONS] --save SET -- mpirun|srun ARGS...

Measures Open MPI's collective algorithms on a job's launch line, and saves those that are right and
clearly faster as a set with a rules file. The line's program, if it has one, is not run.

  amca tune -am site --save site-coll.conf -- mpirun -n 64
  amca -am site-coll:site mpirun -n 64 ./app
)";

void refuse_bad_files(const SavedPaths& paths, const LaunchPlan& plan) {
  if (plan.read_a_pipe) {
    throw Failure("each job reads the sets anew, so a set cannot come from a pipe");
  }
  for (const fs::path& path : {paths.set, paths.rules, paths.han_rules}) {
    refuse_bad_output(path, {&plan, 1});
    if (const auto status = file_status(path); status && !S_ISREG(status->st_mode)) {
      throw Failure(quote(path.string()) +
                    " is not a plain file; the rules are saved beside the set");
    }
    for (const Resolved& setting : plan.settings) {
      boost::system::error_code missing;
      if (names_rules_file(setting.winner) && fs::equivalent(setting.winner.value, path, missing)) {
        throw Failure("will not replace " + quote(path.string()) + ", which has the job's rules");
      }
    }
  }
}

std::vector<Candidates> candidates_for(const TuneOptions& options, const Installation& installation,
                                       const TodaysRules& today) {
  const Catalog& catalog = installation.catalog;
  if (!catalog.covers(Project::ompi)) {
    throw Failure("cannot list the algorithms: " + why_unknown(installation, Project::ompi));
  }
  std::vector<Candidates> all;
  for (const TunedCollective* collective : options.collectives.chosen) {
    const std::string name(collective->name);
    if (std::ranges::count(today.forced_and_ruled, name) > 0) {
      log_message(Severity::warning,
                  name + " has both rules and a forced algorithm, so it is left as it is");
      continue;
    }
    const bool han_has_it =
        catalog.find(Project::ompi, "coll_han_" + name + "_dynamic_global_communicator_module") !=
        nullptr;
    all.push_back({name, safe_algorithms(*collective, catalog, options.same_types),
                   han_has_it && !today.han_has_rules});
  }
  std::erase_if(all, [](const Candidates& candidates) { return candidates.algorithms.empty(); });
  if (all.empty()) {
    throw Failure("nothing to tune: this job has no algorithms of coll/tuned to choose from");
  }
  return all;
}

std::vector<std::string> evidence(const Tuning& tuning, bool same_types,
                                  const Installation& installation) {
  std::vector<std::string> lines = {"Collective rules for " + layout_text(tuning.layout),
                                    "Measured by amca tune " AMCA_VERSION " with Open MPI " +
                                        installation.catalog.version().text() +
                                        ". A ratio is the new time over the old."};
  if (same_types) {
    lines.emplace_back("ONLY for programs in which all ranks of a call pass the same datatype.");
  }
  lines.emplace_back();
  const std::string findings = findings_text(tuning);
  for (const std::string_view line : split_lines(findings)) {
    lines.emplace_back(line);
  }
  return lines;
}

int tune_command(Words words, const Environment& environment) {
  const auto began = std::chrono::steady_clock::now();
  TuneOptions options;
  auto shared = parse_options(words, {help, Operands::launch}, describe(options), environment);
  if (!shared) {
    return 0;
  }
  if (options.save.empty() || shared->rest.empty()) {
    throw Failure(
        "tune needs a set to write and the job's launch line, as in `amca tune --save "
        "site-coll.conf -- mpirun -n 64`");
  }
  const Request request = rank_job_request(std::move(*shared));
  const Installation installation = installation_for(request, environment);
  const LaunchPlan plan = plan_launch(request, installation, environment);
  if (!report_and_decide(plan.diagnostics, request.options)) {
    return exit_refused;
  }
  const SavedPaths paths(options.save);
  refuse_bad_files(paths, plan);
  const TodaysRules today = todays_rules(plan.settings, installation.catalog);
  const Task task{.candidates = candidates_for(options, installation, today),
                  .max_size = options.max_size.bytes,
                  .seed = options.seed.number,
                  .same_types = options.same_types,
                  .has_rules_today = !today.table.empty()};

  const Runner runner(options.budget.seconds);
  const Jobs jobs({request, plan, installation, environment, today, runner, options.timeout.seconds,
                   Progress(!is_logged(LogLevel::warn))},
                  paths.set);
  const Tuning tuning = search_and_confirm(task, std::bind_front(&Jobs::launch, &jobs));

  const std::vector<Decision> rules = tuning.with(Verdict::confirmed);
  const std::string saved = rules.empty() || Runner::interruption() != 0 ? "" : paths.set.string();
  if (!saved.empty()) {
    write_set(paths, {rules, tuning.layout.ranks, today, installation.catalog.release().ompi,
                      evidence(tuning, options.same_types, installation)});
  }
  const Seconds elapsed = std::chrono::steady_clock::now() - began;
  const SignalHandler broken_pipe(SIGPIPE, SIG_IGN);
  options.json ? print_json(report_json(tuning, saved, elapsed))
               : print(findings_text(tuning) + "\n" + conclusion(tuning, saved, elapsed));
  return Runner::interruption() != 0 ? 128 + Runner::interruption() : 0;
}

}  // namespace
}  // namespace amca::tune

int main(int argc, char** argv) { return amca::run_program(amca::tune::tune_command, argc, argv); }
