#pragma once

#include <string>

#include "launcher/installation/probe.hpp"
#include "launcher/os/environment.hpp"
#include "launcher/os/programs.hpp"
#include "paramsets/catalog/catalog.hpp"

namespace amca {

// What is known of the MPI behind a launcher.
struct Installation {
  LauncherKind kind = LauncherKind::absent;
  std::string launcher{};
  std::string problem{};  // see Probe::problem
  Catalog catalog{};
};

// From the cache, or else by asking and then caching. Nothing that is wrong with the cache is an
// error. An info tool that hung is not tried again for a few minutes, unless `retry_after_timeout`.
Installation cached_installation(const Program& launcher, const Environment& environment,
                                 bool retry_after_timeout);

}  // namespace amca
