#pragma once

#include <vector>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

// `coll -= hcoll,ucc` takes components out of whatever list is in force, instead of replacing it.
namespace amca {

// Takes the removals out of `entries`, so that the merge finds the list in force without them.
std::vector<Entry> take_removals(std::vector<Entry>& entries, const Catalog& catalog,
                                 Diagnostics& diagnostics);

// `removals` come lowest rank first. A higher list in a set or on the command line cancels one.
void apply_removals(std::vector<Entry> removals, std::vector<Resolved>& settings,
                    const Release& release, Diagnostics& diagnostics);

}  // namespace amca
