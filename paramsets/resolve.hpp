#pragma once

#include <functional>
#include <vector>

#include "paramsets/catalog.hpp"
#include "paramsets/entry.hpp"

namespace amca {

// A reason to leave an entry out of this launch, which only the caller can know.
using Objection = std::function<std::optional<Diagnostic>(const Entry&)>;

// The objection to a stale setting that would stop the job once renamed.
Diagnostic left_as_it_is(const Entry& entry, const std::string& reason);

struct ResolveOptions {
  bool check = true;
  Objection objection{};
};

// From settings as written, lowest rank first, to one checked value for each parameter and
// variable, in this installation's terms.
std::vector<Resolved> resolve(std::vector<Setting> settings, const Catalog& catalog,
                              const ResolveOptions& options, Diagnostics& diagnostics);

}  // namespace amca
