#pragma once

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

// A selection is a parameter named after its framework: `btl = self,sm` or `btl = ^tcp`.
namespace amca {

// Open MPI would take the blank in "self, sm" or "eth0, eth1" for part of a name.
std::string tidy_list(std::string_view name, const std::string& value);

// Open MPI aborts on an include list that names a component which the release or the build lacks.
void drop_absent_components(Entry& entry, const Catalog& catalog, bool has_extra_component_path);

// `has_extra_component_path` where components may come from folders that the catalog has not seen.
Diagnostics check_selection(const Entry& entry, const Catalog& catalog,
                            bool has_extra_component_path);

}  // namespace amca
