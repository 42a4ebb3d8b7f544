#pragma once

#include "launcher/command_line/mpirun_line.hpp"

namespace amca {

// If `line` has --app FILE, reads the file's app contexts into it. Open MPI 4 ignores the command
// line's -x beside an app file, so only as contexts of their own can they be given variables.
// Throws Failure.
void read_app_file(MpirunLine& line, const Release& release);

}  // namespace amca
