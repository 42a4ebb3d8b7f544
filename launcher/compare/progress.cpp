#include "launcher/compare/progress.hpp"

#include <spdlog/fmt/fmt.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view erase_line = "\r\033[K";
constexpr std::size_t failures_shown_in_full = 3;

void show(std::string_view text) {
  const SignalHandler broken_pipe(SIGPIPE, SIG_IGN);
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

std::size_t terminal_width() {
  constexpr std::size_t usual = 80;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usual;
}

std::string clock_time(Seconds time) {
  const long seconds = std::lround(time.count());
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

Progress::Progress(bool quiet) : quiet_(quiet), terminal_(isatty(STDERR_FILENO) == 1) {}

void Progress::starting(const Turn& turn, const std::string& label,
                        std::optional<Seconds> budget_left) const {
  if (quiet_ || !terminal_) {
    return;
  }
  constexpr std::size_t bar_width = 20;
  const std::size_t total = runs_ + turn.most_runs_left;
  std::string left;
  if (runs_ > 0) {
    const Seconds time = elapsed_ * turn.most_runs_left / runs_;
    left = ", at most " + clock_time(std::min(time, budget_left.value_or(time))) + " left";
  }
  const std::string line =
      fmt::format("[{:<{}}] run {}{}: {}", std::string(bar_width * runs_ / total, '#'), bar_width,
                  runs_ + 1, left, printable(label));
  show(std::string(erase_line) + line.substr(0, terminal_width() - 1));
}

void Progress::finished(const Run& run, const std::string& label) {
  ++runs_;
  elapsed_ += run.elapsed;
  if (quiet_) {
    return;
  }
  show(terminal_ ? erase_line : "");
  if (terminal_ && run.score) {
    return;
  }
  show(fmt::format("run {} ({} round {}): {}: {}\n", runs_, phase_name(run.turn.phase),
                   run.turn.round, printable(label),
                   run.score ? fmt::format("{:.6g}", *run.score) : run.status));
  if (!run.last_words.empty() && ++failures_ <= failures_shown_in_full) {
    for (const std::string_view line : split_lines(run.last_words)) {
      show("  | " + printable(line) + "\n");
    }
  }
}

}  // namespace amca
