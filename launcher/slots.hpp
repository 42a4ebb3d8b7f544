#pragma once

#include "launcher/environment.hpp"
#include "launcher/mpirun_line.hpp"
#include "paramsets/inherited.hpp"

namespace amca {

// Whether the line's ranks fit its hosts, where that can be told without asking them.
Slots slots_for(const MpirunLine& line, const Environment& environment);

}  // namespace amca
