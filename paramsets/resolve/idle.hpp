#pragma once

#include "paramsets/resolve/job.hpp"

namespace amca {

// Says why `entry` will do nothing in `job`, or will stop it. Where it certainly does nothing, its
// effect becomes Effect::idle.
void check_gates(Entry& entry, const Job& job, Diagnostics& diagnostics);

}  // namespace amca
