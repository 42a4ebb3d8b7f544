#pragma once

#include <span>
#include <string_view>

#include "launcher/os/environment.hpp"
#include "paramsets/catalog/catalog.hpp"
#include "paramsets/sets/search.hpp"

namespace amca {

// The last value that `settings` give to Open MPI's parameter `name`.
std::optional<std::string> last_value(std::span<const Setting> settings, std::string_view name);

// `given` holds the settings of the environment and the command line, which may change the path.
SearchPath search_path(const Environment& environment, const Catalog& catalog,
                       std::span<const Setting> given);

}  // namespace amca
