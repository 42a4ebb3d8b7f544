#include "paramsets/sets/env_lists.hpp"

#include <algorithm>
#include <map>

#include "paramsets/sets/directives.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool is_named(const Setting& setting, std::string_view name) {
  return setting.kind == Kind::parameter && !setting.removes && setting.name == name;
}

// A set's delimiter is for its own list only. All other sources share one, as in Open MPI.
std::string scope_of(const Setting& setting) {
  return is_set(setting.origin.source) ? setting.origin.file : "";
}

}  // namespace

bool is_env_list(const Setting& setting) { return is_named(setting, env_list_name); }

std::vector<Setting> expand_env_lists(std::vector<Setting> settings, Diagnostics& diagnostics) {
  if (std::ranges::none_of(settings,
                           [](const Setting& s) { return s.name.starts_with(env_list_name); })) {
    return settings;
  }
  std::map<std::string, std::string> delimiters;
  for (const Setting& setting : settings) {
    if (is_named(setting, env_list_delimiter_name) && !setting.value.empty()) {
      delimiters[scope_of(setting)] = setting.value.substr(0, 1);
    }
  }
  Directives expanded;
  expanded.settings.reserve(settings.size());
  for (Setting& setting : settings) {
    if (!is_env_list(setting)) {
      if (!is_named(setting, env_list_delimiter_name)) {
        expanded.settings.push_back(std::move(setting));
      }
      continue;
    }
    const std::string& delimiter = delimiters.emplace(scope_of(setting), ";").first->second;
    try {
      for (const std::string_view item : split(setting.value, delimiter)) {
        if (expanded.settings.size() > limits::settings) {
          throw BadDirective("over the limit of " + std::to_string(limits::settings) + " settings");
        }
        if (!trim(item).empty()) {
          add_setting(expanded, parse_variable(trim_left(item), setting.origin));
        }
      }
    } catch (const BadDirective& error) {
      diagnostics.push_back(
          diagnose(Severity::error, setting, setting.name + ": " + std::string(error.what())));
    }
  }
  return std::move(expanded.settings);
}

}  // namespace amca
