#pragma once

#include <string>
#include <vector>

#include "paramsets/sets/directives.hpp"

namespace amca {

// What the commands have in common. Each keeps its further options to itself.
struct Options {
  Directives directives;
  std::vector<std::string> rest;   // the command to launch, or the operands
  bool after_dashes = false;       // `rest` followed a "--"
  std::vector<std::string> names;  // of all options that the command has

  std::string launcher;  // empty unless one was named
  bool strict = false;
  bool no_check = false;
  bool allow_missing = false;
  bool translate_env = false;

  // The launcher to stand in for or to inspect.
  [[nodiscard]] std::string launcher_or_mpirun() const {
    return launcher.empty() ? "mpirun" : launcher;
  }
};

}  // namespace amca
