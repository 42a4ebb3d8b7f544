#pragma once

#include <string_view>
#include <vector>

#include "paramsets/catalog/inventory.hpp"

// The variables that the libraries' own tools list.
namespace amca {

// From `ucx_info -f`.
std::vector<Parameter> parse_ucx_info(std::string_view text);

// From `fi_info -e`, which does not give defaults.
std::vector<Parameter> parse_fi_info(std::string_view text);

}  // namespace amca
