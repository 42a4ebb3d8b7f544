#include "launcher/os/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "launcher/os/failure.hpp"
#include "launcher/os/signals.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/limits.hpp"

namespace amca {
namespace {

using Clock = std::chrono::steady_clock;

struct Child {
  pid_t pid = -1;  // and its process group; -1 once it has been waited for
  Descriptor output;
  Outcome outcome;
};

[[noreturn]] void become(const Command& command, const RunOptions& options, int output) {
  setpgid(0, 0);
  // Where the caller closed a standard stream, the pipe may have been given its number.
  output = fcntl(output, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  const int nothing =
      fcntl(open("/dev/null", O_RDWR | O_CLOEXEC), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(options.input >= 0 ? options.input : nothing, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(options.with_stderr ? output : nothing, STDERR_FILENO);
  try {
    if (options.folder != nullptr && chdir(options.folder) != 0) {
      _exit(exit_cannot_run);
    }
    execute(command);
  } catch (const Failure& failure) {
    _exit(failure.status());
  }
}

Child start(const Command& command, const RunOptions& options) {
  Child child;
  std::array<int, 2> ends = {-1, -1};
  const bool piped = pipe2(ends.data(), O_CLOEXEC) == 0;
  child.output = Descriptor(ends[0]);
  const Descriptor write_end(ends[1]);
  child.pid = piped ? fork() : -1;
  if (child.pid == 0) {
    become(command, options, write_end.number());
  }
  if (child.pid < 0) {
    child.outcome = {exit_cannot_run, false, std::strerror(errno)};
    return child;
  }
  setpgid(child.pid, child.pid);
  fcntl(child.output.number(), F_SETFL, O_NONBLOCK);
  return child;
}

// False once there is nothing to read for now. Of endless output, the start and the end are kept.
bool read_some(Child& child, const RunOptions& options) {
  std::array<char, 65536> buffer{};
  const ssize_t count =
      child.output ? read(child.output.number(), buffer.data(), buffer.size()) : -1;
  if (count == 0) {
    child.output = Descriptor();
  }
  if (count <= 0) {
    return false;
  }
  std::string& output = child.outcome.output;
  if (output.size() > limits::total_bytes) {
    output.erase(limits::file_bytes, limits::total_bytes / 2);
  }
  const std::string_view piece(buffer.data(), static_cast<std::size_t>(count));
  output.append(piece);
  if (options.on_output) {
    options.on_output(piece);
  }
  return true;
}

// A process that it started may still hold the pipe open, so the exit counts and not the pipe's
// end.
void collect_if_done(Child& child, const RunOptions& options, Seconds elapsed) {
  read_some(child, options);
  int status = 0;
  if (waitpid(child.pid, &status, WNOHANG) == 0) {
    return;
  }
  constexpr int most_reads = 64;
  for (int reads = 0; reads < most_reads && read_some(child, options); ++reads) {
  }
  if (child.outcome.stopped) {
    kill(-child.pid, SIGKILL);
  }
  child.pid = -1;
  child.outcome.elapsed = elapsed;
  child.outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void wait_for_output(const std::vector<Child>& children) {
  std::vector<pollfd> pipes;
  timespec longest_wait{0, 20'000'000};
  for (const Child& child : children) {
    if (child.pid > 0 && child.output) {
      pipes.push_back({child.output.number(), POLLIN, 0});
    } else if (child.pid > 0) {
      longest_wait.tv_nsec = 100'000;  // it has closed its output, and is about to exit
    }
  }
  ppoll(pipes.data(), pipes.size(), &longest_wait, nullptr);
}

void signal_all(std::vector<Child>& children, int signal) {
  for (Child& child : children) {
    if (child.pid > 0) {
      child.outcome.stopped = true;
      kill(-child.pid, signal);
    }
  }
}

}  // namespace

std::vector<Outcome> run_all(const std::vector<Command>& commands, const RunOptions& options) {
  const SignalHandler keep_exit_statuses(SIGCHLD, SIG_DFL);
  const Clock::time_point began = Clock::now();
  std::vector<Child> children;
  children.reserve(commands.size());
  for (const Command& command : commands) {
    children.push_back(start(command, options));
  }

  // A process stuck on a dead file server outlives even SIGKILL.
  constexpr Seconds abandon_after{2};
  std::optional<Seconds> stopped_at;
  while (std::ranges::any_of(children, [](const Child& child) { return child.pid > 0; })) {
    wait_for_output(children);
    const Seconds elapsed = Clock::now() - began;
    for (Child& child : children) {
      if (child.pid > 0) {
        collect_if_done(child, options, elapsed);
      }
    }
    const bool late = options.timeout > Seconds::zero() && elapsed > options.timeout;
    if (!stopped_at && (late || (options.should_stop && options.should_stop()))) {
      stopped_at = elapsed;
      signal_all(children, SIGTERM);
    } else if (stopped_at && elapsed > *stopped_at + options.grace + abandon_after) {
      break;
    } else if (stopped_at && elapsed > *stopped_at + options.grace) {
      signal_all(children, SIGKILL);
    }
  }

  std::vector<Outcome> outcomes;
  outcomes.reserve(children.size());
  for (Child& child : children) {
    outcomes.push_back(std::move(child.outcome));
  }
  return outcomes;
}

}  // namespace amca
