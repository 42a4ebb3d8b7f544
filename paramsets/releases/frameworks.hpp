#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "paramsets/model/setting.hpp"
#include "paramsets/model/version.hpp"

namespace amca {

// Who reads a framework's parameters.
enum class Home : std::uint8_t {
  library,  // the MPI library, in each rank
  runtime,  // mpirun and its daemons: ORTE up to 4.x, then PRRTE
  pmix,
};

// A framework and the components that Open MPI's releases have had in it, whatever one build has.
// Each list is separated by blanks.
struct Framework {
  std::string_view name;
  Home home;
  std::string_view both;
  std::string_view only_v4{};
  std::string_view only_v5{};
  std::string_view retired{};

  [[nodiscard]] bool exists_in(Generation generation) const;
  [[nodiscard]] bool has(std::string_view component, Generation generation) const;
  [[nodiscard]] bool ever_had(std::string_view component) const;
  [[nodiscard]] std::vector<std::string_view> components(Generation generation) const;

  // The component that `parameter` belongs to, or nothing.
  [[nodiscard]] std::string_view component_of(std::string_view parameter) const;
};

// "btl" for btl_tcp_links.
std::string_view first_word(std::string_view parameter);

// Goes by the whole first word: io_ompio_x is not of iof.
const Framework* framework_of(std::string_view parameter);

Home home_of(std::string_view parameter);
Project project_of(Home home, Generation generation);

// What took over from a component that is gone, such as "pml=ucx", or nothing.
std::string_view successor_of(std::string_view framework, std::string_view component);

}  // namespace amca
