#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "launcher/os/exec.hpp"

namespace amca {

using Seconds = std::chrono::duration<double>;

struct RunOptions {
  Seconds timeout{};  // zero for none
  Seconds grace{};    // between SIGTERM and SIGKILL
  bool with_stderr = false;
  const char* folder = nullptr;
  std::function<bool()> should_stop{};                // asked many times a second
  int input = -1;                                     // a descriptor for stdin, or else no input
  std::function<void(std::string_view)> on_output{};  // gets each piece as it arrives
};

struct Outcome {
  int status = 0;        // as a shell reports it
  bool stopped = false;  // by the timeout or should_stop
  std::string output;
  Seconds elapsed{};
};

// Runs `commands` side by side, each in a process group of its own.
std::vector<Outcome> run_all(const std::vector<Command>& commands, const RunOptions& options);

}  // namespace amca
