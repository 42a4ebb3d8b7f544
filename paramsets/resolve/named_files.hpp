#pragma once

#include <vector>

#include "paramsets/model/entry.hpp"

namespace amca {

// Whether the value of `entry` is a file of collective rules, which every rank opens for itself.
bool names_rules_file(const Entry& entry);

// A rank would look for a relative rules file in its own directory, which may be anywhere. This
// finds it in the current directory or else beside the set that names it, and makes it absolute.
void locate_rules_files(std::vector<Resolved>& settings);

}  // namespace amca
