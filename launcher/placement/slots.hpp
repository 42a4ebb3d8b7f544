#pragma once

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/os/environment.hpp"
#include "paramsets/resolve/inherited.hpp"

namespace amca {

// Whether the line's ranks fit its hosts, where that can be told without asking them.
Slots slots_for(const MpirunLine& line, const Environment& environment);

}  // namespace amca
