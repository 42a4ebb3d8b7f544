#include "launcher/compare/replayed_input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "launcher/os/atomic_file.hpp"
#include "launcher/os/failure.hpp"
#include "paramsets/text/file.hpp"

namespace amca {
namespace {

using Block = std::array<char, 65536>;

[[noreturn]] void fail(int error) {
  throw Failure(std::string("cannot keep the input for the next run: ") + std::strerror(error));
}

}  // namespace

ReplayedInput::ReplayedInput() {
  if (fcntl(STDIN_FILENO, F_GETFD) < 0 || isatty(STDIN_FILENO) == 1) {
    return;
  }
  if (const off_t offset = lseek(STDIN_FILENO, 0, SEEK_CUR); offset >= 0) {
    file_ = STDIN_FILENO;
    start_ = offset;
    return;
  }
  copy_.reset(std::tmpfile());
  if (!copy_) {
    fail(errno);
  }
  file_ = fileno(copy_.get());
  fcntl(file_, F_SETFD, FD_CLOEXEC);
  more_may_come_ = true;
}

JobResult ReplayedInput::run(const Runner& runner, const Command& command, Seconds timeout) {
  if (more_may_come_) {
    return run_from_pipe(runner, command, timeout);
  }
  lseek(file_, start_, SEEK_SET);
  return runner.run(command, {timeout, file_});
}

// Reading the pipe to its end beforehand would wait for ever under ssh or in CI, where stdin often
// stays open and silent. So it is read only as far as a job takes it.
JobResult ReplayedInput::run_from_pipe(const Runner& runner, const Command& command,
                                       Seconds timeout) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    fail(errno);
  }
  JobResult job;
  {
    const std::jthread feeder(
        [this, write_end = ends[1]] { feed(Descriptor(write_end).number()); });
    // Closing this ends the feeder.
    const Descriptor read_end(ends[0]);
    job = runner.run(command, {timeout, read_end.number()});
  }
  if (copy_error_ != 0) {
    fail(copy_error_);
  }
  return job;
}

// Runs in a thread of its own, until the input or the job ends.
void ReplayedInput::feed(int job) {
  sigset_t all_signals;
  sigfillset(&all_signals);
  pthread_sigmask(SIG_BLOCK, &all_signals, nullptr);
  Block block{};
  for (off_t fed = 0;;) {
    const ssize_t count = pread(file_, block.data(), block.size(), fed);
    if (count > 0 ? !write_all(job, {block.data(), static_cast<std::size_t>(count)})
                  : !copy_more(job)) {
      return;
    }
    fed += std::max<ssize_t>(count, 0);
  }
}

// Waits for more of stdin and adds it to the copy. False if the input or the job ends first.
bool ReplayedInput::copy_more(int job) {
  std::array<pollfd, 2> watched = {{{STDIN_FILENO, POLLIN, 0}, {job, 0, 0}}};
  poll(watched.data(), watched.size(), -1);
  if (watched[1].revents != 0) {
    return false;
  }
  Block block{};
  const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
  more_may_come_ = count > 0;
  if (more_may_come_ && !write_all(file_, {block.data(), static_cast<std::size_t>(count)})) {
    copy_error_ = errno;
    return false;
  }
  return more_may_come_;
}

}  // namespace amca
