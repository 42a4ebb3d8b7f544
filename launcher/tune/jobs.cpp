#include "launcher/tune/jobs.hpp"

#include <spdlog/fmt/fmt.h>
#include <unistd.h>

#include <algorithm>
#include <boost/filesystem/operations.hpp>
#include <chrono>
#include <utility>

#include "launcher/measure/rank_job.hpp"
#include "launcher/measure/report_reader.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/log.hpp"
#include "paramsets/catalog/values.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca::tune {
namespace {

using Clock = std::chrono::steady_clock;

// Of a budget; the rest is for the confirmation.
constexpr double search_share = 0.6;

// Tells a hang from slow work by the pauses between a job's reports.
class Watchdog {
 public:
  explicit Watchdog(Seconds timeout) : timeout_(timeout) {}

  void note_report() {
    longest_pause_ = std::max(longest_pause_, has_started_ ? pause() : Seconds());
    has_started_ = true;
    last_report_ = Clock::now();
  }

  // srun may wait any time for its nodes, so only --timeout limits the start.
  [[nodiscard]] bool has_hung() const {
    constexpr Seconds least_patience{10};
    constexpr int patience_factor = 20;
    return timeout_ > Seconds::zero()
               ? pause() > timeout_
               : has_started_ &&
                     pause() > std::max(least_patience, patience_factor * longest_pause_);
  }

 private:
  [[nodiscard]] Seconds pause() const { return Clock::now() - last_report_; }

  Seconds timeout_;
  bool has_started_ = false;
  Seconds longest_pause_{};
  Clock::time_point last_report_ = Clock::now();
};

void refuse_if_outranked(const LaunchPlan& plan, const fs::path& set, const Catalog& catalog) {
  for (const Resolved& setting : plan.settings) {
    const Entry& in_force = setting.enforced ? *setting.enforced : setting.winner;
    const auto loses = [&](const Entry& entry) {
      return entry.written.origin.file == set &&
             !same_value(catalog.find(entry.project, entry.name), entry.value, in_force.value);
    };
    if (loses(setting.winner) || std::ranges::any_of(setting.overridden, loses)) {
      throw Failure(quote(in_force.name) + " (" + describe(in_force.written.origin) +
                    ") would outrank the saved set; remove it, or give it in a set");
    }
  }
}

}  // namespace

TrialPaths::TrialPaths(const fs::path& save_path)
    : SavedPaths(full_path(save_path).parent_path() / fs::unique_path(".amca-tune-%%%%%%%%.conf")) {
}

TrialPaths::~TrialPaths() {
  for (const fs::path& path : {set, rules, han_rules}) {
    unlink(path.c_str());
  }
}

Jobs::Jobs(const JobSetup& setup, const fs::path& save_path) : setup_(setup), trial_(save_path) {
  if (trial_.set.string().find_first_of(":,") != std::string::npos) {
    throw Failure("-am cannot name a set in " + quote(trial_.set.parent_path().string()) +
                  ", which has a ':' or ',' in it; save it elsewhere");
  }
  static_cast<void>(plan_with_rules({}));
}

JobFault Jobs::launch(Task task, const Tuning& tuning, const ReportReceiver& receive) const {
  const bool confirms = !task.proposals.empty();
  const double spent = setup_.runner.spent();
  const double share = confirms ? 1 : search_share;
  if (spent >= share) {
    return {.cut_short = true};
  }
  task.seconds =
      setup_.runner.budget_left().value_or(Seconds()).count() * (share - spent) / (1 - spent);
  task.shared_file = trial_.rules.string();
  return run(rank_job_command(setup_.request, confirms ? plan_with_rules(tuning) : setup_.plan,
                              setup_.installation, setup_.environment, "tune", task),
             confirms ? "confirming" : "searching", receive);
}

// Writes the files as they would be saved, and plans the launch with that set first in -am.
LaunchPlan Jobs::plan_with_rules(const Tuning& tuning) const {
  const Catalog& catalog = setup_.installation.catalog;
  std::vector<Decision> rules = tuning.decisions;
  std::erase_if(rules, [](const Decision& rule) { return rule.verdict == Verdict::no_gain; });
  write_set(trial_, {rules, tuning.layout.ranks, setup_.today, catalog.release().ompi});

  Request request = setup_.request;
  request.options.directives.sets.push_back(
      {trial_.set.string(), false, {Source::amca_option, ""}});
  LaunchPlan plan = plan_launch(request, setup_.installation, setup_.environment);
  if (any_at_least(plan.diagnostics, Severity::error)) {
    log_diagnostics(plan.diagnostics);
    throw Failure("a launch with the new rules would be refused");
  }
  refuse_if_outranked(plan, trial_.set, catalog);
  return plan;
}

JobFault Jobs::run(const Command& command, std::string_view phase,
                   const ReportReceiver& receive) const {
  Watchdog watchdog(setup_.timeout);
  std::string collective;
  ReportReader reader([&](const nlohmann::json& report) {
    watchdog.note_report();
    receive(report);
    if (report.at("kind") == "step") {
      const Step step = report;
      setup_.progress.show_bar(step.share_done, phase, setup_.runner.budget_left(),
                               fmt::format("{}, {} bytes", step.collective, step.bytes));
      if (std::exchange(collective, step.collective) != step.collective) {
        setup_.progress.show_routine(fmt::format("{}: {}\n", phase, printable(collective)));
      }
    }
  });
  setup_.progress.show_bar(0, phase, setup_.runner.budget_left(), "starting the job");
  JobResult job =
      setup_.runner.run(command, {.on_output = [&](std::string_view piece) { reader.read(piece); },
                                  .has_hung = [&] { return watchdog.has_hung(); }});
  setup_.progress.erase_bar();
  job.output = reader.other_output();
  return {job.end == JobEnd::cut_short,
          job.end == JobEnd::timed_out ? "hung" : "ended with status " + std::to_string(job.status),
          job.quoted_tail()};
}

}  // namespace amca::tune
