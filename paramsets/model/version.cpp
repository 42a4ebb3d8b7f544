#include "paramsets/model/version.hpp"

#include "paramsets/text/text.hpp"

namespace amca {

Generation Version::generation() const {
  if (parts.empty()) {
    return Generation::unknown;
  }
  return parts.front() >= 5 ? Generation::v5 : Generation::v4;
}

std::string Version::text() const {
  std::string text;
  for (const int part : parts) {
    text += (text.empty() ? "" : ".") + std::to_string(part);
  }
  return text;
}

Version parse_version(std::string_view text) {
  Version version;
  for (const auto part : split(text.substr(0, text.find_first_not_of("0123456789.")), ".")) {
    version.parts.push_back(to_int(part).value_or(0));
  }
  return version;
}

}  // namespace amca
