#pragma once

#include <string>

#include "launcher/os/environment.hpp"
#include "paramsets/text/file.hpp"

namespace amca {

// Where the info tools of `launcher`'s installation are.
fs::path tools_folder(const fs::path& launcher);

// Where mpirun finds a PRRTE that is not beside it, in the order in which it looks: OMPI_PRTERUN,
// PRTE_PREFIX, the --with-prrte in `ompi_report`, and PATH. Empty if there is none.
fs::path external_prrte_folder(const std::string& ompi_report, const Environment& environment);

// The prterun on PATH, or nothing.
std::string prterun_on_path(const Environment& environment);

}  // namespace amca
