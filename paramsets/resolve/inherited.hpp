#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

namespace amca {

// Whether the hosts have a slot for each of the job's ranks.
enum class Slots : std::uint8_t { enough, too_few, unknown };

// An inherited variable is no request, and translating it could change a job that works. So this
// takes back the translation of inherited parameters, apart from the few that can do nothing but
// let a refused job run, and warns about those that this release ignores.
void keep_inherited_as_is(std::vector<Entry>& entries, const Catalog& catalog,
                          const std::function<Slots()>& slots, Diagnostics& diagnostics);

}  // namespace amca
