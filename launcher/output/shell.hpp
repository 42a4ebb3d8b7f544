#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "launcher/os/environment.hpp"

namespace amca {

enum class Shell : std::uint8_t { sh, csh, fish };

// Takes a name such as "bash" or "/bin/tcsh".
std::optional<Shell> parse_shell(const std::string& name);

// `word` as one literal word.
std::string shell_word(std::string_view word, Shell shell = Shell::sh);

// A command for sh that runs `argv` with `changes`: as its words, and as one line.
std::vector<std::string> shell_words(const EnvironmentChanges& changes,
                                     const std::vector<std::string>& argv);
std::string shell_line(const EnvironmentChanges& changes, const std::vector<std::string>& argv);

// Commands that make `changes` in the shell that evaluates them. Throws Failure for a name or a
// value that the shell cannot be given.
std::string shell_script(const EnvironmentChanges& changes, Shell shell);

}  // namespace amca
