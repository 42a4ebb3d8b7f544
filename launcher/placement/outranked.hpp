#pragma once

#include "launcher/command_line/mpirun_line.hpp"
#include "paramsets/model/entry.hpp"
#include "paramsets/releases/traits.hpp"

namespace amca {

// A setting gives way to the user's own --map-by, --bind-to, --hostfile and their like.
std::optional<Diagnostic> outranked_by_option(const Entry& entry, const MpirunLine& line,
                                              const Traits& traits);

}  // namespace amca
