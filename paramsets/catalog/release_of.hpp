#pragma once

#include "paramsets/catalog/inventory.hpp"
#include "paramsets/model/version.hpp"

namespace amca {

// The upstream release that an installation is like. Where its number and its runtime disagree, as
// in a vendor's build numbered 10 that has ORTE, the runtime decides.
Release release_of(const Inventory& inventory);

}  // namespace amca
