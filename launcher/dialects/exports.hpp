#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/os/environment.hpp"
#include "launcher/sources/gather.hpp"
#include "paramsets/model/entry.hpp"

namespace amca {

// One variable that the job must get. How is up to the dialect.
struct Export {
  std::string name;
  std::optional<std::string> value;  // nothing: forwarded by name
  const Resolved* setting;

  [[nodiscard]] const Entry& entry() const { return setting->winner; }

  // Whether it only repeats the winning value under a spelling that one of Open MPI's files uses.
  [[nodiscard]] bool is_other_spelling() const {
    return !entry().as_inherited && name != entry().variable();
  }
};

// The variables for `settings`, which must outlive them.
std::vector<Export> exports_of(const std::vector<Resolved>& settings);

// The inherited variables that must go: those that lost, and other spellings of those that won.
// Inside Open MPI a synonym would outrank the main name.
EnvironmentChanges removals(const std::vector<Resolved>& settings, const Gathered& gathered);

// Whether `item` is an inherited variable of the user's, which stays the user's for an inner amca.
bool is_users_own(const Export& item);

// Puts `item` into `changes`, and says so in AMCA_APPLIED.
void set_in_environment(const Export& item, EnvironmentChanges& changes);

bool is_runtime_parameter(const Entry& entry);

}  // namespace amca
