#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>

#include "launcher/measure/runner.hpp"

namespace amca {

// Gives every run the same input: all of amca's stdin, unless that is a terminal.
class ReplayedInput {
 public:
  // Must be made before any file is opened, which could take the number of a closed stdin.
  ReplayedInput();

  // Throws Failure if the input cannot be kept.
  JobResult run(const Runner& runner, const Command& command, Seconds timeout);

 private:
  JobResult run_from_pipe(const Runner& runner, const Command& command, Seconds timeout);
  void feed(int job);
  bool copy_more(int job);

  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  int file_ = -1;  // stdin if that is a file, or else the copy of what has come through it so far
  off_t start_ = 0;
  std::unique_ptr<std::FILE, Close> copy_;
  bool more_may_come_ = false;
  int copy_error_ = 0;
};

}  // namespace amca
