#pragma once

#include <string>
#include <vector>

#include "launcher/installation/cache.hpp"

namespace amca {

// The installation of the first launcher called `name` that is not amca itself; its kind is
// `absent` if there is none.
Installation find_installation(const std::string& name, const Environment& environment,
                               bool retry_after_timeout);

// The same where nothing is to be launched with it. `name` may be empty, for the mpirun on PATH; a
// site that has none, or another MPI's, still has Open MPI's ompi_info.
Installation find_installation_to_ask(const std::string& name, const Environment& environment,
                                      bool retry_after_timeout);

// An installation elsewhere, from the saved output of its info tools. Throws Failure.
Installation saved_installation(const std::vector<fs::path>& files);

// Why `project`'s parameters are not known.
std::string why_unknown(const Installation& installation, Project project);

}  // namespace amca
