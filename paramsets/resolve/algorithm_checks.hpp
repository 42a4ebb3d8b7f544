#pragma once

#include "paramsets/resolve/job.hpp"

namespace amca {

// Notes a forced algorithm that is unsafe for some calls.
void check_forced_algorithm(const Entry& entry, Diagnostics& diagnostics);

// Reads the rules file that `entry` names, at `path`, as the ranks will. Where they would drop the
// file, the effect becomes Effect::idle.
void check_rules_file(Entry& entry, const std::string& path, const Job& job,
                      Diagnostics& diagnostics);

}  // namespace amca
