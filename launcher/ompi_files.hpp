#pragma once

#include <span>
#include <vector>

#include "launcher/environment.hpp"
#include "paramsets/catalog.hpp"

namespace amca {

// What the projects' own files say, each lowest rank first. amca never applies these.
struct OmpiFiles {
  std::vector<Setting> defaults;
  std::vector<Setting> overrides;
};

// `given` holds all other settings, which may name other files. PRRTE's and PMIx's files are read
// only where `given` may clash with them, or with `all`.
OmpiFiles read_ompi_files(const Environment& environment, const Catalog& catalog,
                          std::span<const Setting> given, bool all);

}  // namespace amca
