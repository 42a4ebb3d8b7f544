#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "paramsets/model/setting.hpp"
#include "paramsets/model/version.hpp"

namespace amca {

// One parameter under its old and its new name.
struct Rename {
  std::string_view old_name;
  std::string_view new_name;
  std::string_view synonyms{};  // further names in any release, separated by blanks
  Releases renamed_in = with_prrte;

  [[nodiscard]] bool has_name(std::string_view name) const {
    return name == old_name || name == new_name;
  }
  [[nodiscard]] std::string_view name_in(const Release& release) const {
    return renamed_in.contains(release) ? new_name : old_name;
  }
};

inline constexpr Rename mapping_policy = {"rmaps_base_mapping_policy",
                                          "rmaps_default_mapping_policy",
                                          "mapby map_by rmaps_base_schedule_policy"};
inline constexpr Rename binding_policy = {"hwloc_base_binding_policy",
                                          "hwloc_default_binding_policy", "bindto bind_to"};
inline constexpr Rename ranking_policy = {"rmaps_base_ranking_policy",
                                          "rmaps_default_ranking_policy", "rankby rank_by"};
inline constexpr Rename cpu_list = {"hwloc_base_cpu_list", "hwloc_default_cpu_list",
                                    "hwloc_base_cpu_set hwloc_base_slot_list"};
inline constexpr Rename default_hostfile = {"orte_default_hostfile", "prte_default_hostfile"};

// A parameter of ORTE that is one word of a list in PRRTE. A word that ends in '='
// carries the parameter's value; any other stands for true.
struct Fold {
  std::string_view old_name;
  std::string_view list;
  std::string_view word;
  std::string_view other_words{};
  std::string_view synonyms{};

  [[nodiscard]] bool has_name(std::string_view name) const { return name == old_name; }
};

std::span<const Fold> folds();
const Fold* find_fold(std::string_view old_name);

// Whether `name` is a parameter of PRRTE that is nothing but a list of such words.
bool is_word_list(std::string_view name);

struct Renamed {
  Project project;
  std::string name;
  std::string value;       // empty for a shorthand that is switched off
  bool shorthand = false;  // the old parameter stood for one value of this one
};

// What the tables make of a setting, or nothing if they do not know the name. A parameter that
// folds keeps its old name for now.
std::optional<Renamed> rename(std::string_view name, const std::string& value,
                              const Release& release);

// Every whole name in the tables.
std::vector<std::string_view> renamed_names();

}  // namespace amca
