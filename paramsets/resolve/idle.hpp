#pragma once

#include "paramsets/resolve/job.hpp"

namespace amca {

// Such a setting has its way even where nothing reads it.
bool only_switches_off(const Entry& entry, const Catalog& catalog);

// Says why `entry` will do nothing in `job`, or will stop it. Where it certainly does nothing, its
// effect becomes Effect::idle.
void check_gates(Entry& entry, const Job& job, Diagnostics& diagnostics);

}  // namespace amca
