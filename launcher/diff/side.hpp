#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/command_line/options.hpp"
#include "launcher/installation/installation.hpp"
#include "launcher/records/run_facts.hpp"

namespace amca {

// One operand of `amca diff`.
struct Side {
  std::string name;
  std::optional<Installation> installation{};  // of a launcher, or of an info tool's saved output
  std::string set{};                           // otherwise the path of the set or record
  Descriptor copy_of_pipe{};                   // what `set` leads to, where the operand was a pipe
  RunFacts facts{};                            // what a record says of its run
};

// Finds out what `operand` is. Sets are looked for as `local` would. Throws Failure.
Side open_side(const std::string& operand, const Catalog& local, const Environment& environment);

// What a set says under `terms`, or what an installation's own files say. Throws Failure.
std::vector<Setting> settings_of(const Side& side, const Catalog& terms,
                                 const Environment& environment);

}  // namespace amca
