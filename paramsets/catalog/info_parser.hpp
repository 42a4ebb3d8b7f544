#pragma once

#include <span>
#include <string_view>

#include "paramsets/catalog/inventory.hpp"

namespace amca {

// Reads the output of ompi_info, prte_info and pmix_info, parsable or human-readable, one after
// another in any mix. Lines that are none of theirs, such as shell prompts, are passed over.
Inventory parse_info(std::string_view text);

// The two forms, each for the lines of one tool.
void read_parsable_info(std::span<const std::string_view> lines, ProjectInfo& project,
                        std::vector<Parameter>& parameters);
void read_wrapped_info(std::span<const std::string_view> lines, ProjectInfo& project,
                       std::vector<Parameter>& parameters);

}  // namespace amca
