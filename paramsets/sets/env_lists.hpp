#pragma once

#include <vector>

#include "paramsets/model/diagnostic.hpp"

namespace amca {

constexpr std::string_view env_list_name = "mca_base_env_list";
constexpr std::string_view env_list_delimiter_name = "mca_base_env_list_delimiter";

bool is_env_list(const Setting& setting);

// Replaces each mca_base_env_list by the variables that it names, so that they merge one by one.
std::vector<Setting> expand_env_lists(std::vector<Setting> settings, Diagnostics& diagnostics);

}  // namespace amca
