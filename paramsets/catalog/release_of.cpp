#include "paramsets/catalog/release_of.hpp"

#include <algorithm>

namespace amca {
namespace {

constexpr Version last_with_orte{4, 1};
constexpr Version first_with_prrte{5};

// The PRRTE that comes with Open MPI, for an installation whose own has not been asked.
struct Bundle {
  Version ompi;
  Version prrte;
};

constexpr auto bundles = std::to_array<Bundle>({
    {{6}, {5}},
    {{5, 0, 8}, {3, 0, 11}},
    {{5, 0, 6}, {3, 0, 7}},
    {{5}, {3, 0, 2}},
});

Version version_of(Project project, const Inventory& inventory) {
  const ProjectInfo* info = inventory.find(project);
  return info == nullptr ? Version() : parse_version(info->version);
}

bool lists(std::string_view name, const Inventory& inventory) {
  return std::ranges::any_of(inventory.parameters, [&](const Parameter& parameter) {
    return parameter.project == Project::ompi && parameter.name == name;
  });
}

}  // namespace

Release release_of(const Inventory& inventory) {
  const Version ompi = version_of(Project::ompi, inventory);
  const Version prrte = version_of(Project::prte, inventory);
  // The frameworks plm and rte are Open MPI's own only with ORTE, and smsc came with PRRTE.
  if (lists("plm", inventory) || lists("rte", inventory)) {
    return {with_orte.contains(ompi) && ompi.is_known() ? ompi : last_with_orte};
  }
  // PRRTE by itself takes what Open MPI 5 takes.
  const bool has_prrte = lists("smsc", inventory) || (prrte.is_known() && !ompi.is_known());
  const Version like = has_prrte ? std::max(ompi, first_with_prrte) : ompi;
  const auto* bundle =
      std::ranges::find_if(bundles, [&](const Bundle& row) { return like >= row.ompi; });
  if (bundle == bundles.end()) {
    return {like};
  }
  return {like, prrte.is_known() ? std::max(prrte, Version{3}) : bundle->prrte};
}

}  // namespace amca
