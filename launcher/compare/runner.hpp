#pragma once

#include <boost/regex.hpp>
#include <deque>
#include <optional>
#include <string>

#include "launcher/compare/compare_options.hpp"
#include "launcher/compare/tournament.hpp"
#include "launcher/os/signals.hpp"
#include "launcher/os/subprocess.hpp"

namespace amca {

struct Run {
  Turn turn;
  std::optional<double> score{};
  Seconds elapsed{};
  std::string status = "ok";  // or why there is no score
  std::string last_words{};   // the end of the output of a run that failed
};

// Runs and scores commands within --timeout and --budget, and stops them on Ctrl-C.
class Runner {
 public:
  // Throws Failure for a bad --metric, --timeout or --budget.
  explicit Runner(const CompareOptions& options);

  [[nodiscard]] Run run(const Command& command, const Turn& turn) const;

  // The share of the budget that is used; 1 after an interruption.
  [[nodiscard]] double spent() const;
  [[nodiscard]] std::optional<Seconds> budget_left() const;

  // The signal that interrupted the comparison, or 0.
  [[nodiscard]] static int interruption();

 private:
  void score(const Outcome& outcome, Run& run) const;

  std::optional<boost::regex> metric_;
  Seconds timeout_;
  Seconds budget_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::deque<SignalHandler> handlers_;
};

}  // namespace amca
