#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "paramsets/model/version.hpp"

namespace amca {

// What an option of mpirun is about, where that matters to amca.
enum class Role : std::uint8_t {
  other,
  query,    // prints something instead of launching
  context,  // one app context's own
  app_file,
  variable,
  hosts,
  hostfile,
  mapping,
  mapping_qualifier,
  cpus_per_rank,
  oversubscription,
  ranking,
  binding,
  cpus,
  display,
  output,
};

struct KnownOption {
  std::string_view name;
  std::size_t arity = 0;
  Role role = Role::other;
  bool needs_two_dashes = false;
};

// Takes a name without dashes, in any spelling that this release accepts. An option that only
// other releases have is found too; refusing it is up to the launcher.
std::optional<KnownOption> find_mpirun_option(std::string_view name, const Release& release);

}  // namespace amca
