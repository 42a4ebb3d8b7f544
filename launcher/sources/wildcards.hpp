#pragma once

#include <string>
#include <vector>

#include "launcher/os/environment.hpp"
#include "paramsets/model/setting.hpp"

namespace amca {

// The variables that a setting is for: those of the caller that `-x UCX_*` matches, or else its
// own.
std::vector<std::string> names_of(const Setting& setting, const Environment& environment);

// Replaces each `-x UCX_*`, which only PRRTE knows, and only on its command line.
std::vector<Setting> expand_wildcards(std::vector<Setting> settings,
                                      const Environment& environment);

}  // namespace amca
