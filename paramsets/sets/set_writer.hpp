#pragma once

#include <optional>
#include <string>

#include "paramsets/model/setting.hpp"

namespace amca {

// A line of a set file that reads back as exactly `setting`, if the syntax has one.
std::optional<std::string> set_line(const Setting& setting);

}  // namespace amca
