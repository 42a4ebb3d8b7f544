#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "launcher/os/exec.hpp"

namespace amca {

using Seconds = std::chrono::duration<double>;

struct RunOptions {
  Seconds timeout{};  // zero for none
  Seconds grace{};    // between SIGTERM and SIGKILL
  bool with_stderr = false;
  const char* folder = nullptr;
  std::function<bool()> should_stop{};  // asked many times a second
};

struct Outcome {
  int status = 0;        // as a shell reports it
  bool stopped = false;  // by the timeout or should_stop
  std::string output;
  Seconds elapsed{};
};

// Runs `commands` side by side, each in a process group of its own with no input.
std::vector<Outcome> run_all(const std::vector<Command>& commands, const RunOptions& options);

}  // namespace amca
