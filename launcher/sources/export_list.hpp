#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "launcher/command_line/srun_line.hpp"
#include "launcher/os/environment.hpp"
#include "paramsets/model/diagnostic.hpp"

namespace amca {

// Slurm's list of the variables that tasks get, as in --export=ALL,NAME,NAME=VALUE.
struct ExportList {
  struct Item {
    std::string text;  // as typed
    std::string name;
    std::optional<std::string> value{};
  };

  std::vector<Item> items{};
  std::set<std::string> names{};
  bool all = false;  // the whole environment, which under srun beats the list's own values
  std::optional<ArgumentPlace> option{};  // nothing: from SRUN_EXPORT_ENV or SLURM_EXPORT_ENV
};

ExportList parse_export_list(std::string_view text);

// Looks for the program where srun does.
SlurmLine parse_srun_line(std::span<const std::string> argv, const Environment& environment);

// The list in force for each component of an srun command.
std::vector<ExportList> export_lists(std::span<const std::string> argv,
                                     const Environment& environment);

// What those lists give the tasks, as settings of the command line. `inherited` tells an outer
// amca's variables from the user's.
std::vector<Setting> export_list_settings(std::span<const std::string> argv,
                                          const std::vector<Setting>& inherited,
                                          const Environment& environment, Diagnostics& diagnostics);

}  // namespace amca
