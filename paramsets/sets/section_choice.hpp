#pragma once

#include "paramsets/sets/caller.hpp"
#include "paramsets/sets/section.hpp"

namespace amca {

// Whether the lines under `section` apply. Where that depends on a variable, a note at the cursor
// says so.
bool choose_section(const Section& section, const Version& installed, const Caller& caller,
                    SetCursor& cursor);

}  // namespace amca
