#include "paramsets/resolve/removals.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/releases/value_renames.hpp"
#include "paramsets/resolve/merge.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Components = std::vector<std::string_view>;

bool is_framework(std::string_view name) {
  const Framework* framework = framework_of(name);
  return framework != nullptr && framework->name == name;
}

Components components_of(const Entry& entry) { return split(entry.value, "^,"); }

bool is_include_list(const Entry& entry) {
  return !entry.value.empty() && !entry.value.starts_with('^');
}

// Those of `components` that are not in `left_out`, each once.
std::string list_of(Components components, const Components& left_out = {}) {
  std::set<std::string_view> seen(left_out.begin(), left_out.end());
  std::erase_if(components, [&](std::string_view name) { return !seen.insert(name).second; });
  return join(components, ",");
}

// Empty only where nothing is left of an include list.
std::string without(const Entry& list, const Components& removed, const Release& release) {
  Components components = components_of(list);
  if (is_include_list(list)) {
    // Open MPI's files keep their own words, such as vader for sm.
    const std::string renamed = rename_value(list.name, list.value, release, "");
    return list_of(split(renamed, ","), removed);
  }
  components.insert(components.end(), removed.begin(), removed.end());
  return "^" + list_of(components);
}

// The user's environment and files are there for every job, so a list in them is trimmed even if it
// ranks higher. But the site does not take away a component that the user has asked for.
bool cancels(const Entry& list, const Entry& removal) {
  const Source source = list.source();
  return list.rank > removal.rank && source != Source::override_file &&
         (is_set(source) || is_option(source) || source == Source::outer_amca ||
          (removal.source() == Source::default_set && is_include_list(list)));
}

// An empty list would allow every component. Gives the value to use instead, or none to keep
// `list`.
std::optional<std::string> settle_emptied_list(const Entry& list, const Entry& removal,
                                               Diagnostics& diagnostics) {
  const std::string fault = "this leaves nothing of " + quote(list.name + "=" + list.value) + " (" +
                            describe(list.written.origin) + ")";
  if (list.rank > removal.rank) {
    diagnostics.push_back(diagnose(Severity::warning, removal.written,
                                   fault + ", which ranks higher and is kept as it is"));
    return std::nullopt;
  }
  if (is_set(list.source()) && list.source() != Source::default_set) {
    diagnostics.push_back(diagnose(Severity::error, removal.written,
                                   fault + ", and an empty list would allow them all; list the "
                                           "components to use instead"));
    return std::nullopt;
  }
  diagnostics.push_back(diagnose(Severity::warning, removal.written,
                                 fault + "; using " + printable(list.name + "=" + removal.value)));
  return removal.value;
}

// All of `removals` as one, in the place of the highest.
Entry combined(const std::vector<Entry>& removals) {
  Components removed;
  for (const Entry& removal : removals) {
    std::ranges::copy(components_of(removal), std::back_inserter(removed));
  }
  Entry all = removals.back();
  all.written.value = all.value = "^" + list_of(removed);
  return all;
}

// The entry that replaces `list`, if any does.
std::optional<Entry> trimmed(const Entry& list, Entry removal, const Release& release,
                             Diagnostics& diagnostics) {
  std::optional<std::string> value = without(list, components_of(removal), release);
  value = value->empty() ? settle_emptied_list(list, removal, diagnostics) : value;
  if (!value) {
    return std::nullopt;
  }
  removal.value = *value;
  removal.written.origin.is_private |= list.written.origin.is_private;
  // A record holds one line for each parameter, and a replay finds only Open MPI's files again.
  if (!is_ompi_file(list.source())) {
    removal.written.value = *value;
    removal.written.removes = false;
  }
  return removal;
}

void apply_to(Resolved& setting, std::vector<Entry> removals, const Release& release,
              Diagnostics& diagnostics) {
  Entry& list = setting.winner;
  const auto first_in_force = std::ranges::find_if_not(
      removals, [&](const Entry& removal) { return cancels(list, removal); });
  const std::vector<Entry> in_force(first_in_force, removals.end());
  if (auto result = in_force.empty() ? std::nullopt
                                     : trimmed(list, combined(in_force), release, diagnostics)) {
    setting.overridden.push_back(std::exchange(list, std::move(*result)));
    removals.pop_back();
  }
  std::ranges::move(removals, std::back_inserter(setting.overridden));
  std::ranges::stable_sort(setting.overridden, std::greater(), &Entry::rank);
}

// Open MPI enforces its override file, so a removal either is met there already or does nothing.
void compare_with_enforced(const Entry& enforced, const Entry& removal, const Release& release,
                           Diagnostics& diagnostics) {
  if (without(enforced, components_of(removal), release) != without(enforced, {}, release)) {
    diagnostics.push_back(overridden_by_file(removal, enforced));
  }
}

}  // namespace

std::vector<Entry> take_removals(std::vector<Entry>& entries, const Catalog& catalog,
                                 Diagnostics& diagnostics) {
  std::vector<Entry> removals;
  std::erase_if(entries, [&](const Entry& entry) {
    if (!entry.written.removes) {
      return false;
    }
    if (is_framework(entry.name) || !catalog.components(entry.project, entry.name).empty()) {
      if (entry.effect == Effect::applied) {
        removals.push_back(entry);
      }
      return entry.effect == Effect::applied;
    }
    // What is a framework in one version may be a plain parameter in the other.
    if (is_framework(entry.written.name)) {
      return false;
    }
    diagnostics.push_back(diagnose(Severity::error, entry.written,
                                   "'-=' takes components out of a framework, such as btl or "
                                   "coll, and " +
                                       quote(entry.written.name) + " is none"));
    return true;
  });
  return removals;
}

void apply_removals(std::vector<Entry> removals, std::vector<Resolved>& settings,
                    const Release& release, Diagnostics& diagnostics) {
  std::map<std::string, std::vector<Entry>> by_framework;
  for (Entry& removal : removals) {
    by_framework[removal.name].push_back(std::move(removal));
  }
  for (auto& [framework, group] : by_framework) {
    Resolved* setting = find_parameter(settings, framework);
    if (setting == nullptr) {
      settings.push_back({combined(group), {group.rbegin() + 1, group.rend()}});
    } else if (const Entry& highest = setting->enforced ? *setting->enforced : setting->winner;
               highest.source() == Source::override_file) {
      compare_with_enforced(highest, combined(group), release, diagnostics);
    } else {
      apply_to(*setting, std::move(group), release, diagnostics);
    }
  }
}

}  // namespace amca
