#pragma once

#include <functional>
#include <vector>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"
#include "paramsets/resolve/inherited.hpp"

namespace amca {

// A reason to leave an entry out of this launch, which only the caller can know.
using Objection = std::function<std::optional<Diagnostic>(const Entry&)>;

struct ResolveOptions {
  bool check = true;
  bool translate_inherited = false;
  std::function<Slots()> slots = [] { return Slots::unknown; };
  Objection objection{};
};

// From settings as written, lowest rank first, to one checked value for each parameter and
// variable, in this installation's terms.
std::vector<Resolved> resolve(std::vector<Setting> settings, const Catalog& catalog,
                              const ResolveOptions& options, Diagnostics& diagnostics);

}  // namespace amca
