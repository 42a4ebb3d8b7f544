#pragma once

#include <span>
#include <vector>

#include "launcher/os/environment.hpp"
#include "paramsets/catalog/catalog.hpp"

namespace amca {

// What the parameter files of Open MPI, PRRTE and PMIx say. amca never applies these. `given` holds
// all other settings, lowest rank first, since those may name other files.
std::vector<Setting> read_ompi_files(const Environment& environment, const Catalog& catalog,
                                     std::span<const Setting> given, bool under_srun);

}  // namespace amca
