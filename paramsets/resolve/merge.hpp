#pragma once

#include <vector>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

namespace amca {

// The highest of `entries` (lowest rank first) for each parameter and variable, in order of first
// mention.
std::vector<Resolved> merge(std::vector<Entry> entries);

// Of two parameters that exclude each other, such as an if_include and its if_exclude, the higher
// replaces the lower.
void settle_exclusive_pairs(std::vector<Resolved>& settings, Diagnostics& diagnostics);

// A line of the user's file that replaces one of the site's defaults must reach every host, as that
// default would have. The file itself may exist on this host only.
void deliver_users_defaults(std::vector<Resolved>& settings);

// The warning for an entry that the override file defeats.
Diagnostic overridden_by_file(const Entry& entry, const Entry& enforced);

// Warns where the environment changes a set's value, or the override file defeats a setting.
void warn_of_overridden(const std::vector<Resolved>& settings, const Catalog& catalog,
                        Diagnostics& diagnostics);

// Among those that this release reads, for the whole job.
Resolved* find_parameter(std::vector<Resolved>& settings, std::string_view name);

}  // namespace amca
