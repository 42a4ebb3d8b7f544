#include "launcher/os/environment.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "paramsets/text/sorting.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Nearly all names differ in their first letter, which is cheaper to see than to call memcmp.
bool starts_with(std::string_view name, std::string_view prefix) {
  return prefix.empty() || (name.starts_with(prefix.front()) && name.starts_with(prefix));
}

}  // namespace

Environment::Environment(const char* const* entries) {
  std::size_t count = 0;
  while (entries[count] != nullptr) {
    ++count;
  }
  entries_ = {entries, count};
  variables_.reserve(count);
  for (const std::string_view entry : entries_) {
    if (const std::size_t equals = entry.find('='); equals != std::string_view::npos) {
      variables_.push_back({entry.substr(0, equals), entry.substr(equals + 1)});
    }
  }
}

// A usual launch makes too few searches to repay sorting, but a set may name thousands of
// variables.
std::span<const Environment::Variable> Environment::candidates(std::string_view prefix) const {
  constexpr std::size_t sort_after = 100;
  if (++searches_ < sort_after) {
    return variables_;
  }
  if (searches_ == sort_after) {
    std::ranges::stable_sort(variables_, {}, &Variable::name);
  }
  const auto first = std::ranges::lower_bound(variables_, prefix, {}, &Variable::name);
  return {first, std::partition_point(first, variables_.end(), [&](const Variable& variable) {
            return starts_with(variable.name, prefix);
          })};
}

std::optional<std::string_view> Environment::find(std::string_view name) const {
  const std::span<const Variable> variables = candidates(name);
  const auto found = std::ranges::find(variables, name, &Variable::name);
  return found == variables.end() ? std::nullopt : std::optional(found->value);
}

std::vector<Environment::Variable> Environment::starting_with(std::string_view prefix) const {
  std::vector<Variable> found;
  std::ranges::copy_if(
      candidates(prefix), std::back_inserter(found),
      [&](const Variable& variable) { return starts_with(variable.name, prefix); });
  put_in_order(found, &Variable::name);
  return found;
}

EnvironmentEntries Environment::entries_after(const EnvironmentChanges& changes) const {
  EnvironmentEntries entries{{}, {entries_.begin(), entries_.end()}};
  entries.added.reserve(changes.size());
  std::set<std::string_view> replaced;
  for (const auto& [name, value] : changes) {
    if (find(name)) {
      replaced.insert(name);
    }
    if (value) {
      entries.added.push_back(concat({name, "=", *value}));
    }
  }
  if (!replaced.empty()) {
    std::erase_if(entries.inherited, [&](std::string_view entry) {
      return replaced.contains(entry.substr(0, entry.find('=')));
    });
  }
  return entries;
}

}  // namespace amca
