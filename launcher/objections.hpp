#pragma once

#include "launcher/environment.hpp"
#include "launcher/mpirun_line.hpp"
#include "paramsets/catalog.hpp"
#include "paramsets/entry.hpp"

namespace amca {

// A setting gives way to the user's own --map-by, --bind-to, --hostfile and their like.
std::optional<Diagnostic> outranked_by_option(const Entry& entry, const MpirunLine& line,
                                              Generation generation);

// A stale setting that the launcher ignores today is not renamed if, on this host, that would stop
// the job.
std::optional<Diagnostic> stale_on_this_host(const Entry& entry, const MpirunLine& line,
                                             const Catalog& catalog,
                                             const Environment& environment);

}  // namespace amca
