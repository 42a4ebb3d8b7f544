#pragma once

#include <vector>

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/os/environment.hpp"
#include "paramsets/releases/traits.hpp"

namespace amca {

// The context's own -x options that give the ranks a value. A parameter that is forwarded by name
// gets its value from amca, so that does not count.
std::vector<Setting> variables_of(const AppContext& context, const Traits& traits,
                                  const Environment& environment);

// The settings of amca's options and then mpirun's. A parameter's first value is for the whole job;
// a different one in a later app context is for that context, and in the same one an error.
std::vector<Setting> command_line_settings(const Directives& own, const MpirunLine& line,
                                           const Traits& traits, const Environment& environment,
                                           Diagnostics& diagnostics);

}  // namespace amca
