#include "launcher/placement/old_options.hpp"

#include <algorithm>

#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/releases/value_renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using OptionList = std::vector<MpirunOption>;

// Options that stand for a mapping. The option's argument goes between the two parts.
struct MappingOption {
  std::string_view names;
  std::string_view start;
  std::string_view end{};
};

constexpr auto mapping_options = std::to_array<MappingOption>({
    {"N npernode", "ppr:", ":node"},
    {"npersocket", "ppr:", ":package"},
    {"pernode", "ppr:1:node"},
    {"bycore", "core"},
    {"bynode", "node"},
    {"byslot", "slot"},
});

OptionList::iterator find_option(OptionList& options, std::string_view names) {
  return std::ranges::find_if(
      options, [&](const MpirunOption& option) { return has_word(names, option.name); });
}

// In lower case, in PRRTE's words, and with a colon after each.
std::string words_of(const std::string& mapping) {
  const std::string text = lower(mapping);
  std::string words;
  for (const std::string_view word : split(text, ":")) {
    words += concat({word == "socket" ? "package" : word, ":"});
  }
  return words;
}

// PRRTE refuses `-npernode 2 --map-by ppr:2:node`, although the two say the same.
void drop_repeated_mapping(OptionList& options, Diagnostics& diagnostics) {
  for (const MappingOption& row : mapping_options) {
    const auto old = find_option(options, row.names);
    const auto map_by = find_option(options, "map-by mapby");
    if (old == options.end() || map_by == options.end() ||
        policy_object(map_by->argument()).empty()) {
      continue;
    }
    const std::string meant = concat({row.start, old->argument(), row.end});
    if (words_of(map_by->argument()).starts_with(words_of(meant))) {
      options.erase(old);
    } else {
      diagnostics.push_back({Severity::warning, "this release refuses " +
                                                    quote(join(old->words, " ")) + " beside " +
                                                    quote(join(map_by->words, " ")) +
                                                    "; write only " + quote("--map-by " + meant) +
                                                    ", and --rank-by for the order of the ranks"});
    }
  }
}

// `--bind-to cpulist:ordered --cpu-set 0,1` is `--map-by pe-list=0,1:ordered`.
void turn_cpu_list_into_mapping(OptionList& options, Diagnostics& diagnostics) {
  const auto binding = find_option(options, "bind-to bindto");
  const auto cpus = find_option(options, "cpu-list cpu-set");
  if (binding == options.end() || cpus == options.end() ||
      !has_word("cpulist cpu-list", policy_object(binding->argument()))) {
    return;
  }
  const std::string mapping = "pe-list=" + cpus->argument() +
                              (has_qualifier(binding->argument(), "ordered") ? ":ordered" : "");
  if (std::ranges::count(options, Role::mapping, &MpirunOption::role) > 0) {
    diagnostics.push_back({Severity::warning, "this release refuses " +
                                                  quote(join(binding->words, " ")) + "; write " +
                                                  quote("--map-by " + mapping) +
                                                  " in place of it, the list and the mapping"});
    return;
  }
  *cpus = {{"--map-by", mapping}, "map-by", Role::mapping};
  options.erase(binding);
}

// Early PRRTE 3 takes `socket` by itself, but not after ppr.
void rename_ppr_object(OptionList& options, const Release& release) {
  const auto map_by = find_option(options, "map-by mapby");
  if (map_by != options.end() && lower(map_by->argument()).starts_with("ppr:")) {
    map_by->words.back() = rename_value(mapping_policy.new_name, map_by->argument(), release, "");
  }
}

// The first app context's binding and ranking are the whole job's, and late PRRTE 3 refuses a
// second.
void drop_repeats(std::vector<AppContext>& contexts, Role role) {
  const OptionList& first = contexts.front().options;
  const auto for_job = std::ranges::find(first, role, &MpirunOption::role);
  for (std::size_t i = 1; i < contexts.size() && for_job != first.end(); ++i) {
    std::erase_if(contexts[i].options, [&](const MpirunOption& option) {
      return option.name == for_job->name && lower(option.argument()) == lower(for_job->argument());
    });
  }
}

}  // namespace

void update_placement_options(MpirunLine& line, const Release& release) {
  if (!traits_of(release).has_prrte || line.contexts.empty()) {
    return;
  }
  drop_repeats(line.contexts, Role::binding);
  drop_repeats(line.contexts, Role::ranking);
  Diagnostics said_already;
  for (OptionList* options : line.option_lists()) {
    const bool is_a_copy = line.as_typed && options == &line.as_typed->options;
    Diagnostics& diagnostics = is_a_copy ? said_already : line.diagnostics;
    drop_repeated_mapping(*options, diagnostics);
    turn_cpu_list_into_mapping(*options, diagnostics);
    rename_ppr_object(*options, release);
  }
}

}  // namespace amca
