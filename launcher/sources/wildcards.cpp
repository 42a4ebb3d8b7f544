#include "launcher/sources/wildcards.hpp"

#include <algorithm>
#include <set>

namespace amca {
namespace {

bool is_wildcard(const Setting& setting) {
  return setting.kind == Kind::forwarded && setting.name.ends_with('*');
}

}  // namespace

std::vector<std::string> names_of(const Setting& setting, const Environment& environment) {
  if (!is_wildcard(setting)) {
    return {setting.name};
  }
  std::vector<std::string> names;
  for (const auto& variable :
       environment.starting_with(setting.name.substr(0, setting.name.size() - 1))) {
    names.emplace_back(variable.name);
  }
  return names;
}

std::vector<Setting> expand_wildcards(std::vector<Setting> settings,
                                      const Environment& environment) {
  // From the highest rank down, so that a pattern that is repeated is expanded once.
  std::vector<Setting> expanded;
  expanded.reserve(settings.size());
  std::set<std::string> seen;
  for (auto setting = settings.rbegin(); setting != settings.rend(); ++setting) {
    if (!is_wildcard(*setting)) {
      expanded.push_back(std::move(*setting));
    } else if (seen.insert(setting->name).second) {
      const std::vector<std::string> names = names_of(*setting, environment);
      for (auto name = names.rbegin(); name != names.rend(); ++name) {
        expanded.emplace_back(*setting).name = *name;
      }
    }
  }
  std::ranges::reverse(expanded);
  // A parameter reaches the ranks anyway, and takes its rank from where its value was given.
  std::erase_if(expanded, [](const Setting& setting) {
    return setting.kind == Kind::forwarded && project_of_variable(setting.name);
  });
  return expanded;
}

}  // namespace amca
