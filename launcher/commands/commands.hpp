#pragma once

#include <span>
#include <string>

#include "launcher/command_line/option_parser.hpp"
#include "launcher/command_line/request.hpp"
#include "launcher/os/environment.hpp"

namespace amca {

// The words after the command's name.
using Words = std::span<const std::string>;

// Each gives the exit status, or throws Failure, or becomes another program.
using Action = int (*)(Words words, const Environment& environment);

int launch_command(Words words, const Environment& environment);
int exec_command(Words words, const Environment& environment);
int env_command(Words words, const Environment& environment);
int explain_command(Words words, const Environment& environment);
int check_command(Words words, const Environment& environment);
int list_command(Words words, const Environment& environment);
int params_command(Words words, const Environment& environment);
int info_command(Words words, const Environment& environment);
int diff_command(Words words, const Environment& environment);

// Under a launcher's name. Takes all of argv, and every word is the launcher's.
int link_command(Words argv, const Environment& environment);
int srun_link_command(Words argv, const Environment& environment);

struct Subcommand {
  std::string_view name;
  Action action;  // none where it is a program of its own, amca-NAME
};

const Subcommand* find_subcommand(std::string_view word);

// Throws Failure if the word where a launcher should stand is a command, or nearly one.
void refuse_misplaced_command(const std::string& word);

// The body of a main(). Gives `action` the words from argv[first] on, and turns whatever it throws
// into a message and an exit status.
int run_program(Action action, int argc, char** argv, int first = 1);

}  // namespace amca
