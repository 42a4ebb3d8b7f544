#include "launcher/sources/command_line_settings.hpp"

#include <map>
#include <set>
#include <utility>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/sets/env_lists.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Makes `-x OMPI_MCA_btl=self` the parameter that it is. The runtime never sees a -x.
bool take_library_parameter(Setting& setting) {
  const std::string_view prefix = variable_prefix(Project::ompi);
  if (setting.kind != Kind::variable || !setting.name.starts_with(prefix)) {
    return false;
  }
  const std::string name = setting.name.substr(prefix.size());
  if (!is_valid_name(name) || read_by(name) != ReadBy::library || name.starts_with(env_list_name)) {
    return false;
  }
  setting.kind = Kind::parameter;
  setting.name = name;
  return true;
}

// mpirun's own -x options stay where they are. They are settings too, so that they outrank a
// set's, and so that `explain` and --record show them.
void add_launcher_variables(const MpirunLine& line, const Traits& traits,
                            const Environment& environment, std::vector<Setting>& settings) {
  for (std::size_t context = 0; context < line.contexts.size(); ++context) {
    std::set<std::string> seen;
    for (Setting& setting : variables_of(line.contexts[context], traits, environment)) {
      if ((take_library_parameter(setting) || !project_of_variable(setting.name)) &&
          (seen.insert(setting.name).second || !traits.first_x_wins)) {
        const bool reaches_all =
            context == 0 && (traits.x_reaches_all_contexts || line.contexts.size() == 1);
        setting.context = reaches_all ? whole_job : static_cast<int>(context);
        settings.push_back(std::move(setting));
      }
    }
  }
}

}  // namespace

std::vector<Setting> variables_of(const AppContext& context, const Traits& traits,
                                  const Environment& environment) {
  std::vector<Setting> variables;
  for (const MpirunOption& option : context.options) {
    if (option.role != Role::variable) {
      continue;
    }
    Setting setting = parse_variable(option.argument(), {Source::launcher_option, ""});
    if (setting.kind == Kind::variable ||
        (traits.x_takes_wildcards && setting.name.ends_with('*')) ||
        (environment.find(setting.name) && !project_of_variable(setting.name))) {
      variables.push_back(std::move(setting));
    }
  }
  return variables;
}

std::vector<Setting> command_line_settings(const Directives& own, const MpirunLine& line,
                                           const Traits& traits, const Environment& environment,
                                           Diagnostics& diagnostics) {
  std::vector<Setting> settings;
  std::map<std::pair<std::string, std::optional<Project>>, std::map<int, std::string>> values;
  for (const Directives* directives : {&own, &line.directives}) {
    for (Setting setting : directives->settings) {
      const int context = std::max(std::exchange(setting.context, whole_job), 0);
      if (setting.kind != Kind::parameter || is_env_list(setting)) {
        settings.push_back(std::move(setting));
        continue;
      }
      auto& by_context = values[{setting.name, setting.project}];
      const auto [earlier, is_new] = by_context.emplace(context, setting.value);
      if (earlier->second != setting.value) {
        diagnostics.push_back({Severity::error,
                               quote(setting.name) + " is given twice, as " +
                                   quote(earlier->second) + " and as " + quote(setting.value),
                               setting.origin});
      } else if (is_new &&
                 (by_context.size() == 1 || by_context.begin()->second != setting.value)) {
        setting.context = by_context.size() == 1 ? whole_job : context;
        settings.push_back(std::move(setting));
      }
    }
  }
  add_launcher_variables(line, traits, environment, settings);
  return settings;
}

}  // namespace amca
