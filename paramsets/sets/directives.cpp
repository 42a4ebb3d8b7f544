#include "paramsets/sets/directives.hpp"

#include <algorithm>
#include <utility>

#include "paramsets/sets/env_lists.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Action = SettingOption::Action;

constexpr auto options = std::to_array<SettingOption>({
    {"am", Action::am},
    {"amca", Action::am},
    {"tune", Action::tune},
    {"mca", Action::parameter},
    {"gmca", Action::parameter},
    {"omca", Action::parameter, Project::ompi},
    {"gomca", Action::parameter, Project::ompi},
    {"prtemca", Action::parameter, Project::prte},
    {"pmixmca", Action::parameter, Project::pmix},
    {"gpmixmca", Action::parameter, Project::pmix},
    {"x", Action::variable},
    {"launcher-env", Action::launcher_variable},
});

// OMPI_MCA_ does not fix the project: up to 4.x it covered the runtime's parameters too.
void take_project_prefix(Setting& setting) {
  if (const auto project = project_of_variable(setting.name)) {
    setting.kind = Kind::parameter;
    setting.name.erase(0, variable_prefix(*project).size());
    setting.project = project == Project::ompi ? std::nullopt : project;
  }
}

void check_name(const Setting& setting) {
  std::string_view name = setting.name;
  if (setting.kind == Kind::forwarded && name.ends_with('*')) {
    name.remove_suffix(1);
  }
  if (!is_valid_name(name)) {
    throw BadDirective(quote(setting.name) + " is not a valid " +
                       (setting.kind == Kind::parameter ? "parameter" : "variable") + " name");
  }
}

}  // namespace

std::string_view SettingOption::operands() const {
  switch (action) {
    case Action::parameter:
      return "a name and a value";
    case Action::variable:
      return "NAME or NAME=VALUE";
    case Action::launcher_variable:
      return "NAME=VALUE";
    default:
      return "the name of a set";
  }
}

std::span<const SettingOption> setting_options() { return options; }

const SettingOption* find_setting_option(std::string_view name) {
  const auto* option = std::ranges::find(options, name, &SettingOption::name);
  return option == options.end() ? nullptr : option;
}

void add_option(Directives& directives, const SettingOption& option,
                std::span<const std::string> arguments, const Origin& origin) {
  switch (option.action) {
    case Action::parameter:
      add_setting(directives,
                  {Kind::parameter, option.project, arguments[0], arguments[1], origin});
      break;
    case Action::variable:
      add_setting(directives, parse_variable(arguments[0], origin));
      break;
    case Action::launcher_variable: {
      Setting setting = parse_variable(arguments[0], origin);
      if (std::exchange(setting.kind, Kind::launcher_variable) == Kind::forwarded) {
        throw BadDirective(quote(setting.name) + " needs a value");
      }
      add_setting(directives, std::move(setting));
      break;
    }
    default:
      // Most likely an unset shell variable, and the job must not run without its settings.
      if (split(arguments[0], ":, ").empty()) {
        throw BadDirective("the list of sets is empty");
      }
      directives.sets.push_back({arguments[0], option.action == Action::tune, origin});
  }
}

void add_setting(Directives& directives, Setting setting) {
  if (setting.kind != Kind::forwarded) {
    take_project_prefix(setting);
  }
  check_name(setting);
  // An env list is taken apart, and what is inherited has got past the kernel already.
  if (setting.value.size() > limits::value_bytes && !is_env_list(setting) &&
      !is_inherited(setting.origin.source)) {
    throw BadDirective("the value of " + quote(setting.name) + " is over the kernel's limit of " +
                       std::to_string(limits::value_bytes) + " bytes for one variable");
  }
  const bool of_ompi =
      setting.kind == Kind::parameter && setting.project.value_or(Project::ompi) == Project::ompi;
  const bool tune = setting.name == "mca_base_envar_file_prefix";
  if (of_ompi && !setting.removes && (tune || setting.name == "mca_base_param_file_prefix")) {
    directives.sets.push_back({std::move(setting.value), tune, std::move(setting.origin)});
  } else {
    directives.settings.push_back(std::move(setting));
  }
}

Setting as_removal(Setting setting) {
  if (split(setting.value, ", \t").empty() || setting.value.find('^') != std::string::npos) {
    throw BadDirective("'-=' needs the components to take out, without a '^'");
  }
  setting.value.insert(0, "^");
  setting.removes = true;
  return setting;
}

Setting parse_variable(std::string_view text, const Origin& origin) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    return {Kind::forwarded, std::nullopt, std::string(text), "", origin};
  }
  return {Kind::variable, std::nullopt, std::string(text.substr(0, equals)),
          std::string(text.substr(equals + 1)), origin};
}

// The colon is for per-interface parameters such as btl_tcp_latency_eth0:0.
bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '-' || c == '.' || c == ':';
}

bool is_valid_name(std::string_view name) {
  return !name.empty() && name.size() <= limits::name_bytes && name.front() != '-' &&
         std::ranges::all_of(name, is_name_character);
}

}  // namespace amca
