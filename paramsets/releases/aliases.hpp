#pragma once

#include <string_view>

#include "paramsets/model/version.hpp"

namespace amca {

// The component that `name` selects. Later releases still take the old name of a renamed one.
std::string_view without_alias(std::string_view framework, std::string_view name,
                               const Release& release);

}  // namespace amca
