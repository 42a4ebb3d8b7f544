#pragma once

#include <optional>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"
#include "paramsets/text/suggest.hpp"

namespace amca {

// `has_extra_component_path` where the job loads components from folders that the catalog has not
// seen.
Diagnostics check_value(const Entry& entry, const Catalog& catalog, bool has_extra_component_path);

// Checks the names and values of parameters against an installation.
class Checker {
 public:
  Checker(const Catalog& catalog, bool has_extra_component_path)
      : catalog_(catalog), has_extra_component_path_(has_extra_component_path) {}

  Diagnostics check(const Entry& entry);

 private:
  std::optional<Diagnostic> check_unlisted_name(const Entry& entry);
  std::string suggest_name(const Entry& entry);

  const Catalog& catalog_;
  bool has_extra_component_path_;
  std::optional<Speller> speller_;  // reads the whole catalog, so only for a first typo
  std::size_t suggestions_ = 0;
};

}  // namespace amca
