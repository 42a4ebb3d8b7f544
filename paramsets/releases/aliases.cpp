#include "paramsets/releases/aliases.hpp"

#include <algorithm>
#include <array>

namespace amca {
namespace {

struct Alias {
  std::string_view framework;
  std::string_view name;
  std::string_view component;
  Releases releases;
};

constexpr auto aliases = std::to_array<Alias>({
    {"btl", "vader", "sm", since_ompi({5})},
    {"coll", "cuda", "accelerator", since_ompi({6})},
    {"plm", "rsh", "ssh", with_prrte},
});

}  // namespace

std::string_view without_alias(std::string_view framework, std::string_view name,
                               const Release& release) {
  const auto* found = std::ranges::find_if(aliases, [&](const Alias& alias) {
    return alias.framework == framework && alias.name == name && alias.releases.contains(release);
  });
  return found == aliases.end() ? name : found->component;
}

}  // namespace amca
