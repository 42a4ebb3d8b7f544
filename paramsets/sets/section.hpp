#pragma once

#include <string>
#include <vector>

#include "paramsets/model/version.hpp"
#include "paramsets/sets/set_cursor.hpp"

namespace amca {

// ompi>=5
struct VersionCondition {
  std::string comparison;
  Version version;
  std::size_t numbers = 0;  // how many of the version's the heading has

  // Compares as many numbers as the heading has, so 4.1.4 is "=4.1" and not ">4".
  [[nodiscard]] bool holds_for(const Version& installed) const;
};

// env NAME=PATTERN, or env NAME!=PATTERN
struct VariableCondition {
  std::string name;
  bool negated = false;
  std::string patterns;  // a shell's, separated by '|'

  // A variable that is not set matches no pattern.
  [[nodiscard]] bool holds_for(std::optional<std::string_view> value) const;
  [[nodiscard]] std::string text() const;
};

// The lines under a heading apply where all its conditions hold. [all] has none.
struct Section {
  std::vector<VersionCondition> versions;
  std::vector<VariableCondition> variables;
};

// Reads the heading at the cursor, with its brackets.
Section take_heading(SetCursor& cursor);

}  // namespace amca
