#pragma once

#include <string>

#include "launcher/environment.hpp"
#include "launcher/probe.hpp"
#include "launcher/programs.hpp"
#include "paramsets/catalog.hpp"

namespace amca {

// What is known of the MPI behind a launcher.
struct Installation {
  LauncherKind kind = LauncherKind::absent;
  std::string launcher{};
  std::string problem{};  // see Probe::problem
  Catalog catalog{};
};

// From the cache, or else by asking and then caching. Nothing that is wrong with the cache is an
// error. An info tool that hung is not tried again for a few minutes, unless `insist`.
Installation cached_installation(const Program& launcher, const Environment& environment,
                                 bool insist);

}  // namespace amca
