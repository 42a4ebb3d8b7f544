#pragma once

#include <string>
#include <string_view>

#include "paramsets/model/diagnostic.hpp"
#include "paramsets/model/version.hpp"
#include "paramsets/sets/caller.hpp"
#include "paramsets/sets/directives.hpp"

namespace amca {

struct ParsedSet {
  Directives directives;  // without those in sections that do not apply
  Diagnostics diagnostics;
};

// Reads the text of a set file. `file` gives each setting its source and path.
ParsedSet parse_set(std::string_view text, const Origin& file, const Version& version,
                    const Caller& caller = {});

// The first comment line that has any words.
std::string set_description(std::string_view text);

}  // namespace amca
