#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "paramsets/model/version.hpp"

namespace amca {

// A heading such as [ompi>=5]. The default is [all].
struct Section {
  std::string comparison;
  Version version;
  std::size_t numbers = 0;  // how many of the version's the heading has

  // Compares as many numbers as the heading has, so 4.1.4 is "=4.1" and not ">4".
  [[nodiscard]] bool applies_to(const Version& installed) const;
};

// Takes the text between the brackets.
std::optional<Section> parse_section(std::string_view heading);

}  // namespace amca
