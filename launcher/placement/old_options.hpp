#pragma once

#include "launcher/command_line/mpirun_line.hpp"
#include "paramsets/releases/traits.hpp"

namespace amca {

// Rewrites the placement options that ORTE takes and PRRTE refuses. Where nothing means quite the
// same, a warning in `line` names the form that works.
void update_placement_options(MpirunLine& line, const Traits& traits);

}  // namespace amca
