#pragma once

#include "launcher/command_line/mpirun_line.hpp"
#include "paramsets/model/version.hpp"

namespace amca {

// Rewrites the placement options that ORTE takes and PRRTE refuses. Where nothing means quite the
// same, a warning in `line` names the form that works.
void update_placement_options(MpirunLine& line, const Release& release);

}  // namespace amca
