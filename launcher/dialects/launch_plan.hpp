#pragma once

#include <set>
#include <vector>

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/os/environment.hpp"
#include "launcher/os/exec.hpp"
#include "paramsets/model/entry.hpp"
#include "paramsets/text/file.hpp"

namespace amca {

// Everything about a launch, decided and checked before anything runs.
struct LaunchPlan {
  Command command;
  EnvironmentChanges changes;  // how its environment differs from amca's
  std::vector<Resolved> settings;
  MpirunLine mpirun_line;  // as typed; empty unless the launcher is an mpirun
  Diagnostics diagnostics;
  std::set<FileId> sets_read;
  bool read_a_pipe = false;
};

}  // namespace amca
