#include "launcher/measure/runner.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// mpirun needs a few seconds to stop its ranks on other hosts.
constexpr Seconds grace{5};

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int signal) { caught_signal = signal; }

// Ranks have process groups of their own, and outlive an mpirun that is killed. As a subreaper,
// this process inherits them, and only them.
void kill_orphans() {
  const std::string children = "/proc/self/task/" + std::to_string(getpid()) + "/children";
  for (bool found = true; found;) {
    found = false;
    const std::string list = read_text_file_if_readable(children).value_or("");
    for (const std::string_view word : split(list, " \n")) {
      if (const pid_t pid = to_int(word).value_or(0); pid > 0 && kill(pid, SIGKILL) == 0) {
        found |= waitpid(pid, nullptr, 0) == pid;
      }
    }
  }
}

}  // namespace

std::string JobResult::summary() const {
  switch (end) {
    case JobEnd::failed:
      return "failed with status " + std::to_string(status);
    case JobEnd::timed_out:
      return "timed out";
    case JobEnd::cut_short:
      return "cut short";
    default:
      return "ok";
  }
}

std::string JobResult::quoted_tail() const {
  constexpr std::size_t most_bytes = 600;
  const std::string tail = output.substr(output.size() - std::min(output.size(), most_bytes));
  std::string lines;
  for (const std::string_view line : split_lines(tail)) {
    lines += "  | " + printable(line) + "\n";
  }
  return lines;
}

Runner::Runner(Seconds budget) : budget_(budget) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    handlers_.emplace_back(signal, note_signal);
  }
}

JobResult Runner::run(const Command& command, const JobOptions& options) const {
  const RunOptions how{
      .timeout = options.timeout,
      .grace = grace,
      .with_stderr = true,
      .should_stop = [&] { return spent() >= 1 || (options.has_hung && options.has_hung()); },
      .input = options.input,
      .on_output = options.on_output};
  Outcome outcome = std::move(run_all({command}, how).front());
  JobEnd end = outcome.status == 0 ? JobEnd::succeeded : JobEnd::failed;
  if (outcome.stopped) {
    end = spent() >= 1 ? JobEnd::cut_short : JobEnd::timed_out;
  }
  // What one job leaves behind would slow the next.
  kill_orphans();
  return {end, outcome.status, std::move(outcome.output), outcome.elapsed};
}

double Runner::spent() const {
  const auto left = budget_left();
  return caught_signal != 0 ? 1 : 1 - (left ? *left / budget_ : 1);
}

std::optional<Seconds> Runner::budget_left() const {
  if (budget_ == Seconds::zero()) {
    return std::nullopt;
  }
  return budget_ - (std::chrono::steady_clock::now() - began_);
}

int Runner::interruption() { return caught_signal; }

}  // namespace amca
