#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

// No list has all of a library's variables, so only a slip of the finger from a known one counts.
namespace amca {

// Whether `variable` starts like a library's, or with two letters of such a prefix swapped.
bool resembles_library_variable(std::string_view variable);

// Warns of a name such as UCX_TSL, which is then idle, and of a value such as OMP_PROC_BIND=sprad.
void check_library_variable(Entry& entry, const Catalog& catalog, Diagnostics& diagnostics);

}  // namespace amca
