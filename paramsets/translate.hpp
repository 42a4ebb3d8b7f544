#pragma once

#include <cstdint>
#include <vector>

#include "paramsets/catalog.hpp"
#include "paramsets/entry.hpp"

namespace amca {

// How much of what makes no difference to the job is worked out.
enum class Detail : std::uint8_t {
  launch,
  notes,          // also a note for each rename
  whole_picture,  // also the lines of Open MPI's files that meet no other setting
};

// Gives each of `settings` (lowest rank first) its project, its one name and its value in this
// installation, so that all spellings of a parameter meet in the merge.
std::vector<Entry> translate(std::vector<Setting> settings, const Catalog& catalog, Detail detail);

}  // namespace amca
