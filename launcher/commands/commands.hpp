#pragma once

#include <functional>
#include <span>
#include <string>

#include "launcher/command_line/request.hpp"
#include "launcher/os/environment.hpp"

namespace amca {

// Each gives the exit status, or throws Failure, or becomes another program.
using Action = int (*)(Options&& options, const Environment& environment);

int launch_command(Options&& options, const Environment& environment);
int exec_command(Options&& options, const Environment& environment);
int env_command(Options&& options, const Environment& environment);
int explain_command(Options&& options, const Environment& environment);
int check_command(Options&& options, const Environment& environment);
int list_command(Options&& options, const Environment& environment);
int params_command(Options&& options, const Environment& environment);
int info_command(Options&& options, const Environment& environment);

// Plans and becomes the requested command, or gives the exit status of a refusal or a dry run.
int launch(const Request& request, const Environment& environment);

struct Subcommand {
  std::string_view name;  // empty for a launch
  Action action;          // none where it is a program of its own, amca-NAME
  Syntax syntax;
  std::string_view help;
};

// The command that `word` names, or else the launch.
const Subcommand& find_subcommand(std::string_view word);

// Throws Failure if the word where a launcher should stand is a command, or nearly one.
void refuse_misplaced_command(const Options& options);

// Parses `words`, which follow the command's name, and answers --help and --version or acts.
int run_subcommand(const Subcommand& command, Action action, std::span<const std::string> words,
                   const Environment& environment);

// Runs `body`, and turns whatever it throws into a message and an exit status.
int guarded(const Environment& environment, const std::function<int()>& body);

}  // namespace amca
