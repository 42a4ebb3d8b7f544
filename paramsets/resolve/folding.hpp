#pragma once

#include <vector>

#include "paramsets/model/entry.hpp"
#include "paramsets/releases/traits.hpp"

// Several parameters of Open MPI 4 are words of one list in Open MPI 5: rmaps_base_oversubscribe=1
// is the mapping policy's ":oversubscribe". They are merged one by one, as the old parameters.
namespace amca {

// Before the merge: makes an entry of each word in the lists that count.
void unfold(std::vector<Entry>& entries, const Traits& traits);

// After the merge: puts the winners into the form that this release takes.
void fold(std::vector<Resolved>& settings, const Traits& traits);

}  // namespace amca
