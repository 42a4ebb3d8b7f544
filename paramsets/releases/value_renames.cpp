#include "paramsets/releases/value_renames.hpp"

#include <algorithm>
#include <array>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// In `releases`, each of the words in `from` becomes `to`.
struct ValueRename {
  std::string_view parameters;
  std::string_view from;
  std::string_view to;
  Releases releases;
};

// For single words of a list or a policy.
constexpr auto word_renames = std::to_array<ValueRename>({
    {"btl", "sm", "vader", {{3}, {5}}},
    {"btl", "vader", "sm", with_prrte},
    {"coll", "accelerator", "cuda", until_ompi({6})},
    {"coll", "cuda", "accelerator", since_ompi({6})},
    {"io", "romio romio321 romio341", "romio314", {{2}, {4}}},
    {"io", "romio romio314 romio341", "romio321", {{4}, {5}}},
    {"io", "romio romio314 romio321", "romio341", {{5}, {6}}},
    {"odls", "pdefault", "default", until_prrte({4})},
    {"odls", "default", "pdefault", since_prrte({4})},
    {"plm", "ssh", "rsh", with_orte},
    {"plm", "rsh", "ssh", with_prrte},
    {"ras", "pbs", "tm", with_orte},
    {"ras", "tm", "pbs", with_prrte},
    {"rmaps_base_mapping_policy hwloc_base_binding_policy", "package", "socket", with_orte},
    {"rmaps_default_mapping_policy hwloc_default_binding_policy", "socket", "package", with_prrte},
});

// For whole values. An empty `to` stands for the installation's default.
constexpr auto whole_renames = std::to_array<ValueRename>({
    {"orte_launch_agent", "prted ompi-prted", "orted", with_orte},
    {"prte_launch_agent", "orted prted ompi-prted", "", with_prrte},
    {"rmaps_base_ranking_policy", "fill", "core", with_orte},
    {"rmaps_default_ranking_policy", "core hwthread", "fill", with_prrte},
    {"smsc", "emulated none", "^cma,knem,xpmem", with_prrte},
    {"mca_base_component_show_load_errors", "none", "0", with_orte},
    {"mca_base_component_show_load_errors", "all", "1", with_orte},
});

std::string replace_words(const std::string& value, const ValueRename& row) {
  std::string result;
  for (std::size_t start = 0; start <= value.size();) {
    const std::size_t end = std::min(value.find_first_of(",:^", start), value.size());
    const std::string_view word = std::string_view(value).substr(start, end - start);
    result.append(has_word(row.from, lower(word)) ? row.to : word).append(value, end, 1);
    start = end + 1;
  }
  return result;
}

// Where smsc takes a list of components, vader takes one mechanism. Every Linux build has cma.
std::string single_copy_mechanism(const std::string& list) {
  const std::vector<std::string_view> named = split(list, "^,");
  if (list.starts_with('^')) {
    return std::ranges::count(named, "cma") > 0 ? "emulated" : "cma";
  }
  return named.size() > 1 ? std::string(named.front()) : list;
}

}  // namespace

std::string rename_value(std::string_view name, const std::string& value, const Release& release,
                         std::string_view default_value) {
  if (name == "btl_vader_single_copy_mechanism") {
    return single_copy_mechanism(value);
  }
  const auto applies = [&](const ValueRename& row) {
    return has_word(row.parameters, name) && row.releases.contains(release);
  };
  for (const ValueRename& row : whole_renames) {
    const std::string_view to = row.to.empty() ? default_value : row.to;
    if (applies(row) && has_word(row.from, lower(value)) && !to.empty()) {
      return std::string(to);
    }
  }
  const auto* row = std::ranges::find_if(word_renames, applies);
  return row == word_renames.end() ? value : replace_words(value, *row);
}

}  // namespace amca
