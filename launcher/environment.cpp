#include "launcher/environment.hpp"

#include <algorithm>

namespace amca {

Environment::Environment(const char* const* entries) {
  for (; *entries != nullptr; ++entries) {
    const std::string_view entry = entries_.emplace_back(*entries);
    if (const std::size_t equals = entry.find('='); equals != std::string_view::npos) {
      by_name_.push_back({entry.substr(0, equals), entry.substr(equals + 1)});
    }
  }
  std::ranges::stable_sort(by_name_, {}, &Variable::name);
}

std::optional<std::string_view> Environment::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(by_name_, name, {}, &Variable::name);
  return found != by_name_.end() && found->name == name ? std::optional(found->value)
                                                        : std::nullopt;
}

std::span<const Environment::Variable> Environment::starting_with(std::string_view prefix) const {
  const auto first = std::ranges::lower_bound(by_name_, prefix, {}, &Variable::name);
  return {first, std::partition_point(first, by_name_.end(), [&](const Variable& variable) {
            return variable.name.starts_with(prefix);
          })};
}

std::vector<std::string> Environment::entries_after(const EnvironmentChanges& changes) const {
  std::vector<std::string> entries;
  entries.reserve(entries_.size() + changes.size());
  for (const std::string_view entry : entries_) {
    if (!changes.contains(entry.substr(0, entry.find('=')))) {
      entries.emplace_back(entry);
    }
  }
  for (const auto& [name, value] : changes) {
    if (value) {
      entries.push_back(name + "=" + *value);
    }
  }
  return entries;
}

}  // namespace amca
