#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "launcher/os/environment.hpp"
#include "launcher/os/subprocess.hpp"
#include "paramsets/catalog/inventory.hpp"

namespace amca {

enum class LauncherKind : std::uint8_t {
  open_mpi,
  other_mpi,
  unidentified,
  amca,  // a copy of amca, or a script that calls it
  absent,
};

// Set while a launcher is asked for its version. An amca that sees it gives this name and stops.
constexpr std::string_view probe_variable = "AMCA_IS_ASKING";

struct Probe {
  LauncherKind kind = LauncherKind::unidentified;
  Inventory inventory;
  std::string problem;  // why the inventory is incomplete, or what else the launcher is
  std::vector<std::string> watched;            // the files and folders that the answer depends on
  std::optional<std::string> prterun_on_path;  // where the answer depends on that too
  bool failed = false;  // a tool did not succeed, and may well do so next time
  bool timed_out = false;
};

Seconds probe_timeout(const Environment& environment);

// Asks the launcher and the info tools beside it, all at once. An installation that has no
// launcher can be given by its ompi_info.
Probe probe_launcher(const std::string& launcher, const Environment& environment);

}  // namespace amca
