#pragma once

#include <vector>

#include "paramsets/model/entry.hpp"
#include "paramsets/model/version.hpp"

// Several parameters of Open MPI 4 are words of one list in Open MPI 5: rmaps_base_oversubscribe=1
// is the mapping policy's ":oversubscribe". They are merged one by one, as the old parameters.
namespace amca {

// Before the merge: makes an entry of each word in the lists that count.
void unfold(std::vector<Entry>& entries, Generation generation);

// After the merge: puts the winners into the form that this generation takes.
void fold(std::vector<Resolved>& settings, Generation generation);

}  // namespace amca
