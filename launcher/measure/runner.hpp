#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "launcher/os/signals.hpp"
#include "launcher/os/subprocess.hpp"

namespace amca {

struct JobOptions {
  Seconds timeout{};                                  // zero for none
  int input = -1;                                     // a descriptor for stdin, or else no input
  std::function<void(std::string_view)> on_output{};  // gets each piece as it arrives
  std::function<bool()> has_hung{};                   // asked many times a second
};

enum class JobEnd : std::uint8_t {
  succeeded,
  failed,     // by its exit status
  timed_out,  // by its timeout or has_hung
  cut_short,  // by the budget or a signal to amca
};

struct JobResult {
  JobEnd end = JobEnd::succeeded;
  int status = 0;      // as a shell reports it
  std::string output;  // stdout and stderr together
  Seconds elapsed{};

  // "ok", "failed with status 3", "timed out" or "cut short".
  [[nodiscard]] std::string summary() const;

  // The last few lines of the output, each indented, to follow a message about a failure.
  [[nodiscard]] std::string quoted_tail() const;
};

// Runs jobs one at a time within a budget, stops them on Ctrl-C, and leaves no process behind.
// It handles SIGINT, SIGTERM and SIGHUP for as long as it exists.
class Runner {
 public:
  // The budget starts now; zero for none.
  explicit Runner(Seconds budget = {});

  [[nodiscard]] JobResult run(const Command& command, const JobOptions& options) const;

  // The share of the budget that is used; 1 after an interruption.
  [[nodiscard]] double spent() const;
  [[nodiscard]] std::optional<Seconds> budget_left() const;

  // The signal that amca got, or 0.
  [[nodiscard]] static int interruption();

 private:
  Seconds budget_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::deque<SignalHandler> handlers_;
};

}  // namespace amca
