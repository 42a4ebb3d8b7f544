#pragma once

#include <optional>
#include <string>
#include <vector>

namespace amca {

struct Command {
  std::string executable;
  std::vector<std::string> argv;
  std::vector<std::string> environment;
};

// `strings` as exec takes them, for as long as they last.
std::vector<char*> pointers_to(const std::vector<std::string>& strings);

// Which of the kernel's limits on arguments and variables `command` is over, if any.
std::optional<std::string> exceeded_exec_limit(const Command& command);

// Becomes `command`, or throws Failure.
[[noreturn]] void execute(const Command& command);

}  // namespace amca
