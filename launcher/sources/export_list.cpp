#include "launcher/sources/export_list.hpp"

#include <algorithm>

#include "launcher/os/programs.hpp"
#include "paramsets/sets/directives.hpp"
#include "paramsets/sets/env_lists.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// A comma between quotes does not end an item.
std::size_t item_length(std::string_view text) {
  bool in_single = false;
  bool in_double = false;
  std::size_t length = 0;
  for (; length < text.size() && (text[length] != ',' || in_single || in_double); ++length) {
    in_single ^= text[length] == '\'';
    in_double ^= text[length] == '"';
  }
  return length;
}

// Slurm drops quotes round a whole item, and keeps those round a value.
ExportList::Item parse_item(std::string_view text) {
  const bool quoted = text.size() > 1 && (text.front() == '"' || text.front() == '\'') &&
                      text.back() == text.front();
  const std::string_view bare = quoted ? text.substr(1, text.size() - 2) : text;
  const std::size_t equals = bare.find('=');
  ExportList::Item item{std::string(text), std::string(bare.substr(0, equals))};
  if (equals != std::string_view::npos) {
    item.value = bare.substr(equals + 1);
  }
  return item;
}

// Nothing if the item adds nothing to what is inherited.
std::optional<Setting> setting_of(const ExportList::Item& item, const ExportList& list,
                                  std::optional<std::string_view> callers_value,
                                  Diagnostics& diagnostics) {
  Setting setting{
      Kind::variable, std::nullopt, item.name, item.value.value_or(""),
      Origin{.source = Source::launcher_option, .file = "", .is_private = !list.option}};
  if (item.value && !(list.all && callers_value)) {
    return setting;
  }
  if (!list.option || !callers_value) {
    return std::nullopt;
  }
  if (item.value == callers_value) {
    return setting;
  }
  if (item.value) {
    diagnostics.push_back(
        diagnose(Severity::warning, setting,
                 quote(item.text) + " in --export has no effect: with ALL, srun " + "takes " +
                     quote(item.name) + " from its environment; change or unset it there"));
  }
  setting.kind = Kind::forwarded;
  setting.value.clear();
  return project_of_variable(item.name) ? std::nullopt : std::optional(setting);
}

}  // namespace

ExportList parse_export_list(std::string_view text) {
  ExportList list;
  while (!text.empty()) {
    ExportList::Item item = parse_item(text.substr(0, item_length(text)));
    text.remove_prefix(std::min(item.text.size() + 1, text.size()));
    const std::string keyword = item.value ? "" : lower(item.name);
    if (keyword == "none" || keyword == "nil") {
      break;
    }
    if (!item.text.empty()) {
      list.all |= keyword == "all";
      list.names.insert(item.name);
      list.items.push_back(std::move(item));
    }
  }
  return list;
}

SlurmLine parse_srun_line(std::span<const std::string> argv, const Environment& environment) {
  return parse_slurm_line(argv, [&](const std::string& word) {
    return find_program(word, environment) || find_program("./" + word, environment);
  });
}

std::vector<ExportList> export_lists(std::span<const std::string> argv,
                                     const Environment& environment) {
  auto variable = environment.find("SRUN_EXPORT_ENV");
  variable = variable ? variable : environment.find("SLURM_EXPORT_ENV");
  std::vector<ExportList> lists;
  for (const SlurmLine::Component& component : parse_srun_line(argv, environment).components) {
    if (const auto& option = component.export_option) {
      lists.push_back(parse_export_list(option->in(argv)));
      lists.back().option = option;
    } else if (variable || lists.empty()) {
      lists.push_back(parse_export_list(variable.value_or("ALL")));
    } else {
      lists.push_back(lists.back());  // srun carries the option over to later components
    }
  }
  return lists;
}

std::vector<Setting> export_list_settings(std::span<const std::string> argv,
                                          const std::vector<Setting>& inherited,
                                          const Environment& environment,
                                          Diagnostics& diagnostics) {
  std::set<std::string> of_outer_amca;
  for (const Setting& setting : inherited) {
    if (setting.origin.source == Source::outer_amca && setting.kind != Kind::forwarded) {
      of_outer_amca.insert(written_variable(setting));
    }
  }
  const std::vector<ExportList> lists = export_lists(argv, environment);
  Directives directives;
  for (std::size_t component = 0; component < lists.size(); ++component) {
    for (const ExportList::Item& item : lists[component].items) {
      const auto callers_value =
          of_outer_amca.contains(item.name) ? std::nullopt : environment.find(item.name);
      auto setting = setting_of(item, lists[component], callers_value, diagnostics);
      if (!setting) {
        continue;
      }
      setting->context = lists.size() == 1 ? whole_job : static_cast<int>(component);
      try {
        add_setting(directives, std::move(*setting));
      } catch (const BadDirective&) {
        continue;  // no set can give such a name, so it is left to Slurm
      }
    }
  }
  // Only mpirun reads an env list, so it must not be expanded under srun.
  std::erase_if(directives.settings, is_env_list);
  return directives.settings;
}

}  // namespace amca
