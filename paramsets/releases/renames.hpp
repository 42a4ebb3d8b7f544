#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "paramsets/model/setting.hpp"
#include "paramsets/model/version.hpp"

namespace amca {

// One parameter under its names in Open MPI 4 and 5.
struct Rename {
  std::string_view v4;
  std::string_view v5;
  Project v5_project = Project::prte;
  std::string_view synonyms{};  // further names in either version, separated by blanks

  [[nodiscard]] bool has_name(std::string_view name) const { return name == v4 || name == v5; }
  [[nodiscard]] std::string_view name_in(Generation generation) const {
    return generation == Generation::v5 ? v5 : v4;
  }
};

inline constexpr Rename mapping_policy = {"rmaps_base_mapping_policy",
                                          "rmaps_default_mapping_policy", Project::prte,
                                          "mapby map_by rmaps_base_schedule_policy"};
inline constexpr Rename binding_policy = {
    "hwloc_base_binding_policy", "hwloc_default_binding_policy", Project::prte, "bindto bind_to"};
inline constexpr Rename ranking_policy = {
    "rmaps_base_ranking_policy", "rmaps_default_ranking_policy", Project::prte, "rankby rank_by"};
inline constexpr Rename cpu_list = {"hwloc_base_cpu_list", "hwloc_default_cpu_list", Project::prte,
                                    "hwloc_base_cpu_set hwloc_base_slot_list"};
inline constexpr Rename default_hostfile = {"orte_default_hostfile", "prte_default_hostfile"};
inline constexpr Rename launch_agent = {
    "plm_rsh_agent", "plm_ssh_agent", Project::prte,
    "orte_rsh_agent pls_rsh_agent prte_ssh_agent pls_ssh_agent"};

// A parameter of Open MPI 4 that is one word of a list in Open MPI 5. A word that ends in '='
// carries the parameter's value; any other stands for true.
struct Fold {
  std::string_view v4;
  std::string_view list;
  std::string_view word;
  std::string_view other_words{};
  std::string_view v4_synonym{};
};

std::span<const Fold> folds();
const Fold* find_fold(std::string_view v4_name);

// Whether `name` is a parameter of Open MPI 5 that is nothing but a list of such words.
bool is_word_list(std::string_view name);

struct Renamed {
  Project project;
  std::string name;
  std::string value;       // empty for a shorthand that is switched off
  bool shorthand = false;  // the old parameter stood for one value of this one
};

// What the tables make of a setting, or nothing if they do not know the name. A parameter that
// folds keeps its 4.x name for now.
std::optional<Renamed> rename(std::string_view name, const std::string& value,
                              Generation generation);

// `value` in this generation's words, for a parameter under this generation's name.
std::string rename_value(std::string_view name, const std::string& value, Generation generation);

// Every whole name in the tables.
std::vector<std::string_view> renamed_names();

}  // namespace amca
