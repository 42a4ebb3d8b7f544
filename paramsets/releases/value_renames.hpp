#pragma once

#include <string>
#include <string_view>

#include "paramsets/model/version.hpp"

namespace amca {

// `value` in the words of `release`, for a parameter under that release's name. `default_value` is
// the installation's, or empty.
std::string rename_value(std::string_view name, const std::string& value, const Release& release,
                         std::string_view default_value);

}  // namespace amca
