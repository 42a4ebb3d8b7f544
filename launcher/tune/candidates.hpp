#pragma once

#include <vector>

#include "launcher/tune/messages.hpp"
#include "paramsets/catalog/catalog.hpp"

namespace amca::tune {

// The algorithms that the installation lists, without those that are known to give wrong results,
// and with segment sizes for those that use one.
std::vector<Algorithm> safe_algorithms(const TunedCollective& collective, const Catalog& catalog,
                                       bool same_types);

}  // namespace amca::tune
