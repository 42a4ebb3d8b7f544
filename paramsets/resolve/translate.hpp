#pragma once

#include <vector>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

namespace amca {

// Gives each of `settings` (lowest rank first) its project, its one name and its value in this
// installation, so that all spellings of a parameter meet in the merge.
std::vector<Entry> translate(std::vector<Setting> settings, const Catalog& catalog,
                             bool has_extra_component_path);

}  // namespace amca
