#pragma once

#include <optional>
#include <vector>

#include "launcher/exports.hpp"
#include "launcher/mpirun_line.hpp"

namespace amca {

// Open MPI 5 refuses a binding that is wider than the mapping, and maps by core unless told.
void fit_mapping_to_binding(std::vector<Resolved>& settings, const MpirunLine& line,
                            Diagnostics& diagnostics);

// The option that has `item`'s effect, where the parameter has none or is refused.
std::optional<MpirunOption> option_for(const Export& item, const MpirunLine& line,
                                       Generation generation);

}  // namespace amca
