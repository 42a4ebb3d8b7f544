#include "launcher/os/environment.hpp"

#include <algorithm>

#include "paramsets/text/text.hpp"

namespace amca {

Environment::Environment(const char* const* entries) {
  for (; *entries != nullptr; ++entries) {
    const std::string_view entry = entries_.emplace_back(*entries);
    if (const std::size_t equals = entry.find('='); equals != std::string_view::npos) {
      variables_.push_back({entry.substr(0, equals), entry.substr(equals + 1)});
    }
  }
  // Of two with one name, getenv() gives the first.
  std::ranges::stable_sort(variables_, {}, &Variable::name);
}

std::optional<std::string_view> Environment::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(variables_, name, {}, &Variable::name);
  return found != variables_.end() && found->name == name ? std::optional(found->value)
                                                          : std::nullopt;
}

std::span<const Environment::Variable> Environment::starting_with(std::string_view prefix) const {
  const auto first = std::ranges::lower_bound(variables_, prefix, {}, &Variable::name);
  return {first, std::partition_point(first, variables_.end(), [&](const Variable& variable) {
            return variable.name.starts_with(prefix);
          })};
}

EnvironmentEntries Environment::entries_after(const EnvironmentChanges& changes) const {
  EnvironmentEntries entries{{}, entries_};
  std::erase_if(entries.inherited, [&](std::string_view entry) {
    return changes.contains(entry.substr(0, entry.find('=')));
  });
  for (const auto& [name, value] : changes) {
    if (value) {
      entries.added.push_back(concat({name, "=", *value}));
    }
  }
  return entries;
}

}  // namespace amca
