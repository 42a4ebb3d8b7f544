#pragma once

#include <span>
#include <string>
#include <string_view>

#include "launcher/command_line/mpirun_line.hpp"

namespace amca {

// An option of mpirun, and the parameter of Open MPI 4 that does the same.
struct PlacementOption {
  std::string_view names;
  std::string_view parameter;
  std::string_view value;  // "{}" takes the option's argument

  [[nodiscard]] std::string value_for(const MpirunOption& option) const;
};

// The switches come last, since a later policy would take back its qualifiers.
std::span<const PlacementOption> placement_options();

// The value that a placement option stands for, such as "ppr:2:node" for `-N 2`.
std::string placement_value(const MpirunOption& option);

}  // namespace amca
