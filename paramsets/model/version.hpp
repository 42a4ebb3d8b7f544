#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace amca {

// Open MPI up to 4.x runs on ORTE, and from 5.0 on PRRTE. Nearly every difference follows that
// line.
enum class Generation : std::uint8_t { unknown, v4, v5 };

struct Version {
  std::vector<int> parts;  // empty when unknown

  [[nodiscard]] Generation generation() const;
  [[nodiscard]] std::string text() const;
};

// The leading numbers of a text such as "5.0.11rc1".
Version parse_version(std::string_view text);

}  // namespace amca
