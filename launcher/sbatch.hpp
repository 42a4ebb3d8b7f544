#pragma once

#include "launcher/dialects.hpp"

namespace amca {

// Warns if the command is an sbatch whose --export keeps the settings from the job.
void warn_if_sbatch_drops_them(const Handover& handover, Diagnostics& diagnostics);

}  // namespace amca
