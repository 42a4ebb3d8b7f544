#pragma once

#include "launcher/measure/progress.hpp"
#include "launcher/measure/runner.hpp"
#include "launcher/plan/plan.hpp"
#include "launcher/tune/saved_set.hpp"
#include "launcher/tune/session.hpp"

namespace amca::tune {

// The user's launch, and how to run it.
struct JobSetup {
  const Request& request;
  const LaunchPlan& plan;
  const Installation& installation;
  const Environment& environment;
  const TodaysRules& today;
  const Runner& runner;
  Seconds timeout;  // for a job without progress; zero to derive one
  Progress progress;
};

// Rules on trial, which exist as long as this does. They lie beside the set to be saved, where the
// other hosts must be able to read them later too.
struct TrialPaths : SavedPaths {
  explicit TrialPaths(const fs::path& save_path);
  TrialPaths(const TrialPaths&) = delete;
  TrialPaths& operator=(const TrialPaths&) = delete;
  ~TrialPaths();
};

// Runs tune's jobs on the user's launch line.
class Jobs {
 public:
  // Throws Failure if a set in that place could not take effect.
  Jobs(const JobSetup& setup, const fs::path& save_path);

  // A LaunchTask. Throws Failure.
  [[nodiscard]] JobFault launch(Task task, const Tuning& tuning,
                                const ReportReceiver& receive) const;

 private:
  [[nodiscard]] LaunchPlan plan_with_rules(const Tuning& tuning) const;
  [[nodiscard]] JobFault run(const Command& command, std::string_view phase,
                             const ReportReceiver& receive) const;

  JobSetup setup_;
  TrialPaths trial_;
};

}  // namespace amca::tune
