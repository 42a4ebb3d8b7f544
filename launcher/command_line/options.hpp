#pragma once

#include <span>
#include <string>
#include <vector>

#include "launcher/os/environment.hpp"
#include "launcher/output/log.hpp"
#include "paramsets/sets/directives.hpp"

namespace amca {

// amca's own options, for all commands.
struct Options {
  Directives directives;
  std::vector<std::string> rest;  // the command to launch, or the operands
  bool after_dashes = false;      // `rest` followed a "--"

  std::string launcher;
  std::string record;
  std::string log_level;
  bool dry_run = false;
  bool strict = false;
  bool no_check = false;
  bool allow_missing = false;
  bool translate_env = false;
  bool help = false;
  bool version = false;

  bool json = false;
  std::string shell;
  std::string level;
  std::string max_level;
  std::vector<std::string> from;

  std::vector<std::string> tries;
  std::vector<std::string> try_sets;
  std::string metric;
  bool higher = false;
  std::string seed;
  std::string timeout;
  std::string budget;
  std::string csv;
  std::string save;
};

// What one command accepts.
struct Syntax {
  std::string_view options;  // names, separated by blanks
  bool launches;             // takes -am, --mca and so on, and stops at the first other word
  bool of_sets = false;      // its operands are sets
};

// Throws Failure.
Options parse_options(std::span<const std::string> words, const Syntax& syntax);

// Fills in what AMCA_STRICT and its like say, and sets up the log. Throws Failure.
void apply_environment(Options& options, const Environment& environment, LogLevel usual_level);

// The launcher to stand in for or to inspect.
std::string launcher_of(const Options& options);

// The level that an option's `text` names, or `usual` without one. Throws Failure.
int level_option(std::string_view option, const std::string& text, int usual);

// Throws Failure if there are more than `most` operands.
void refuse_operands(const Options& options, std::size_t most);

// `name` if amca has such an option, else the one that it may be a typo of, else nothing.
std::string nearest_own_option(std::string_view name);

std::string describe_options(const Syntax& syntax);

}  // namespace amca
