#pragma once

#include <vector>

#include "launcher/os/environment.hpp"
#include "launcher/os/subprocess.hpp"
#include "paramsets/catalog/inventory.hpp"
#include "paramsets/text/file.hpp"

// ucx_info and fi_info only add names to those that amca knows anyway, so a failure is no problem.
namespace amca {

// A command for each of the two that is in `folder`.
std::vector<Command> library_tool_commands(const fs::path& folder, const Environment& environment);

// The variables in the `outcome` of one such command.
std::vector<Parameter> library_variables_in(const Outcome& outcome);

}  // namespace amca
