#pragma once

#include <string>
#include <string_view>

#include "launcher/os/environment.hpp"
#include "paramsets/sets/directives.hpp"

namespace amca {

// Tells an inner amca which variables an outer one exported. It holds checksums and no values.
constexpr std::string_view applied_variable = "AMCA_APPLIED";

// One item of AMCA_APPLIED. A variable that is forwarded by name has no value.
std::string applied_mark(const std::string& name, const std::optional<std::string>& value);

// The parameters in `environment`, and the plain variables that an outer amca was to forward.
// Those that it exported and nobody has changed since come first, as Source::outer_amca.
Directives inherited_directives(const Environment& environment);

}  // namespace amca
