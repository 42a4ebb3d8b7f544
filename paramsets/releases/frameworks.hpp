#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "paramsets/model/setting.hpp"
#include "paramsets/model/version.hpp"

namespace amca {

// Who reads a framework's parameters.
enum class ReadBy : std::uint8_t {
  library,  // the MPI library, in each rank
  runtime,  // mpirun and its daemons: ORTE up to 4.x, then PRRTE
  pmix,
};

// Component names, separated by blanks, and the releases that have them.
struct Components {
  Releases releases;
  std::string_view names;
};

// A framework and the components that Open MPI's releases have had in it, whatever one build has.
// A release that is not known may have any of them.
struct Framework {
  std::string_view name;
  ReadBy read_by;
  Components components[6];

  [[nodiscard]] bool exists_in(const Release& release) const;
  [[nodiscard]] bool has(std::string_view component, const Release& release) const;
  [[nodiscard]] bool ever_had(std::string_view component) const { return has(component, {}); }
  [[nodiscard]] std::vector<std::string_view> component_names() const;

  // The component that `parameter` belongs to, or nothing.
  [[nodiscard]] std::string_view component_of(std::string_view parameter) const;
};

// "btl" for btl_tcp_links.
std::string_view first_word(std::string_view parameter);

// Goes by the whole first word: io_ompio_x is not of iof.
const Framework* framework_of(std::string_view parameter);

ReadBy read_by(std::string_view parameter);

// The project under whose prefix `release` reads the parameter.
Project project_of(std::string_view parameter, const Release& release);

// What took over from a component that is gone, such as "pml=ucx", or nothing.
std::string_view successor_of(std::string_view framework, std::string_view component);

}  // namespace amca
