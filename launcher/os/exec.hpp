#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/os/environment.hpp"

namespace amca {

struct Command {
  std::string executable;
  std::vector<std::string> argv;
  EnvironmentEntries environment;
};

// The strings as exec takes them, for as long as they last.
std::vector<char*> pointers_to(const std::vector<std::string>& strings);
std::vector<char*> pointers_to(const EnvironmentEntries& environment);

// Which of the kernel's limits on arguments and variables `command` is over, if any.
std::optional<std::string> exceeded_exec_limit(const Command& command);

// Becomes `command`, or throws Failure.
[[noreturn]] void execute(const Command& command);

}  // namespace amca
