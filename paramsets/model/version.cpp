#include "paramsets/model/version.hpp"

#include "paramsets/text/text.hpp"

namespace amca {

std::string Version::text() const {
  return is_known() ? concat({std::to_string(major), ".", std::to_string(minor), ".",
                              std::to_string(patch)})
                    : "";
}

Version parse_version(std::string_view text) {
  std::vector<std::string_view> parts =
      split(text.substr(0, text.find_first_not_of("0123456789.")), ".");
  parts.resize(3);
  return {to_int(parts[0]).value_or(0), to_int(parts[1]).value_or(0), to_int(parts[2]).value_or(0)};
}

}  // namespace amca
