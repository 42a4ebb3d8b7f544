#include "launcher/compare/runner.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <map>

#include "launcher/os/failure.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// mpirun needs a few seconds to stop its ranks on other hosts.
constexpr Seconds grace{5};

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int signal) { caught_signal = signal; }

Seconds parse_time(std::string_view option, const std::string& text) {
  const std::map<std::string, double> units = {{"ms", 0.001}, {"", 1},     {"s", 1},
                                               {"m", 60},     {"min", 60}, {"h", 3600}};
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (!text.empty() && !(std::isfinite(number) && number > 0 && units.contains(end))) {
    throw Failure(std::string(option) + " needs a time such as 90, 90s, 5m or 2h, not " +
                  quote(text));
  }
  return Seconds(number * units.at(end));
}

std::optional<boost::regex> parse_metric(const std::string& text) {
  if (text.empty()) {
    return std::nullopt;
  }
  try {
    boost::regex metric(text, boost::regex::perl | boost::regex::no_mod_s);
    if (metric.mark_count() == 0) {
      throw Failure("--metric needs a group round the number, as in 'latency ([0-9.]+)'");
    }
    return metric;
  } catch (const boost::regex_error& error) {
    throw Failure("--metric: " + printable(error.what()));
  }
}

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

std::string last_lines(const std::string& output) {
  constexpr std::size_t most_bytes = 600;
  return output.substr(output.size() - std::min(output.size(), most_bytes));
}

}  // namespace

Runner::Runner(const CompareOptions& options)
    : metric_(parse_metric(options.metric)),
      timeout_(parse_time("--timeout", options.timeout)),
      budget_(parse_time("--budget", options.budget)) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    handlers_.emplace_back(signal, note_signal);
  }
}

Run Runner::run(const Command& command, const Turn& turn) const {
  const Outcome outcome =
      run_all({command}, {timeout_, grace, true, nullptr, [this] { return spent() >= 1; }}).front();
  Run run{turn, std::nullopt, outcome.elapsed};
  if (outcome.stopped) {
    run.status = spent() >= 1 ? "cut short" : "timed out";
  } else if (outcome.status != 0) {
    run.status = "failed with status " + std::to_string(outcome.status);
  } else {
    score(outcome, run);
  }
  if (!run.score) {
    run.last_words = last_lines(outcome.output);
  }
  // What one run leaves behind would slow the next.
  kill_orphans();
  return run;
}

void Runner::score(const Outcome& outcome, Run& run) const {
  if (!metric_) {
    run.score = outcome.elapsed.count();
    return;
  }
  boost::smatch match;
  if (!boost::regex_search(outcome.output, match, *metric_)) {
    run.status = "no score: --metric did not match";
    return;
  }
  const std::string text(trim(match.str(1)));
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  // [0-9.]+ also takes the full stop at the end of a sentence.
  if (std::isnormal(number) && number > 0 && (*end == '\0' || std::string_view(end) == ".")) {
    run.score = number;
  } else {
    run.status = "no score: " + quote(text) + " is not a positive number";
  }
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
