#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace amca {

// What a set may ask about the process that reads it.
struct Caller {
  // The value of an environment variable, which must outlive the reading.
  std::function<std::optional<std::string_view>(std::string_view name)> find_variable =
      [](std::string_view) { return std::nullopt; };

  // Sets are often checked on a login node, which lacks the variables of a batch job.
  bool only_checks = false;
};

}  // namespace amca
