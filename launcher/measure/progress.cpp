#include "launcher/measure/progress.hpp"

#include <spdlog/fmt/fmt.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "launcher/os/signals.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

void write_to_stderr(std::string_view text) {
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

void Progress::show_bar(double done, std::string_view step, std::optional<Seconds> time_left,
                        std::string_view subject) const {
  if (quiet_ || !terminal_) {
    return;
  }
  constexpr std::size_t bar_width = 20;
  const std::string bar(static_cast<std::size_t>(std::clamp(done, 0.0, 1.0) * bar_width), '#');
  const std::string left = time_left ? ", at most " + clock_time(*time_left) + " left" : "";
  const std::string line =
      fmt::format("[{:<{}}] {}{}: {}", bar, bar_width, step, left, printable(subject));
  write_to_stderr(std::string(erase_line) + line.substr(0, terminal_width() - 1));
}

void Progress::erase_bar() const { show(""); }

void Progress::show_routine(std::string_view lines) const {
  if (!terminal_) {
    show(lines);
  }
}

void Progress::show(std::string_view lines) const {
  if (!quiet_) {
    write_to_stderr(std::string(terminal_ ? erase_line : "").append(lines));
  }
}

}  // namespace amca
