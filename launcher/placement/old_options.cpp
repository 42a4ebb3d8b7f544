#include "launcher/placement/old_options.hpp"

#include <algorithm>

#include "launcher/command_line/placement_options.hpp"
#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/releases/value_renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using OptionList = std::vector<MpirunOption>;

OptionList::iterator find_option(OptionList& options, std::string_view names) {
  return std::ranges::find_if(
      options, [&](const MpirunOption& option) { return has_word(names, option.name); });
}

std::string in_words_of(const Release& release, const std::string& mapping) {
  return rename_value(mapping_policy.new_name, mapping, release, "");
}

// PRRTE refuses `-npernode 2 --map-by ppr:2:node`, although the two say the same.
void drop_repeated_mapping(OptionList& options, const Release& release, Diagnostics& diagnostics) {
  for (const std::string_view names :
       {"N npernode", "npersocket", "pernode", "bycore", "bynode", "byslot"}) {
    const auto old = find_option(options, names);
    const auto map_by = find_option(options, "map-by mapby");
    if (old == options.end() || map_by == options.end() ||
        policy_object(map_by->argument()).empty()) {
      continue;
    }
    const std::string meant = in_words_of(release, placement_value(*old));
    if (lower(in_words_of(release, map_by->argument()) + ":").starts_with(lower(meant) + ":")) {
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
    map_by->words.back() = in_words_of(release, map_by->argument());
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
    drop_repeated_mapping(*options, release, diagnostics);
    turn_cpu_list_into_mapping(*options, diagnostics);
    rename_ppr_object(*options, release);
  }
}

}  // namespace amca
