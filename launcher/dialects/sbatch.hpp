#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/dialects/dialects.hpp"

namespace amca {

// Of the options, SBATCH_EXPORT and the script's #SBATCH lines, the first that says anything wins.
std::optional<std::string> sbatch_export_list(const std::vector<std::string>& argv,
                                              const Environment& environment);

// Warns if the command is an sbatch whose --export keeps the settings from the job.
void warn_if_sbatch_drops_them(const Handover& handover, Diagnostics& diagnostics);

}  // namespace amca
