#include "launcher/sources/gather.hpp"

#include <algorithm>
#include <iterator>

#include "launcher/sources/applied.hpp"
#include "launcher/sources/command_line_settings.hpp"
#include "launcher/sources/export_list.hpp"
#include "launcher/sources/ompi_files.hpp"
#include "launcher/sources/search_path.hpp"
#include "launcher/sources/slurm_variables.hpp"
#include "launcher/sources/wildcards.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/sets/env_lists.hpp"
#include "paramsets/sets/set_loader.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

template <typename Value>
void append(std::vector<Value>& values, std::vector<Value> more) {
  if (values.empty()) {
    values = std::move(more);
    return;
  }
  values.insert(values.end(), std::make_move_iterator(more.begin()),
                std::make_move_iterator(more.end()));
}

void warn_of_what_a_set_cannot_do(const std::vector<Setting>& from_sets, Diagnostics& diagnostics) {
  for (const Setting& setting : from_sets) {
    // These say where sets are found, so it is too late for them inside one.
    if (setting.name.starts_with("mca_base_param_file_path")) {
      diagnostics.push_back(diagnose(
          Severity::warning, setting,
          quote(setting.name) + " has no effect in a set; give it with --mca, or use AMCA_PATH"));
    }
  }
}

// The caller's own values of the plain variables that sets and options give a value. They beat the
// site's defaults, and are then forwarded by name.
std::vector<Setting> exported_rivals(const std::vector<Setting>& settings,
                                     const Environment& environment) {
  std::set<std::string_view> taken;
  for (const Setting& setting : settings) {
    if (is_inherited(setting.origin.source) || setting.extends_callers_value) {
      taken.insert(setting.name);
    }
  }
  std::vector<Setting> rivals;
  for (const Setting& setting : settings) {
    const bool gives_value = setting.kind == Kind::variable && setting.context == whole_job &&
                             !is_ompi_file(setting.origin.source);
    const auto exported = gives_value ? environment.find(setting.name) : std::nullopt;
    if (exported && taken.insert(setting.name).second) {
      rivals.push_back({Kind::forwarded,
                        std::nullopt,
                        setting.name,
                        std::string(*exported),
                        {Source::user_default, ""}});
    }
  }
  return rivals;
}

void sort_by_rank(std::vector<Setting>& settings) {
  std::ranges::stable_sort(settings, {}, [](const Setting& setting) {
    return is_option(setting.origin.source) ? Source::amca_option : setting.origin.source;
  });
}

}  // namespace

Gathered gather(const Request& request, const MpirunLine& line, const Catalog& catalog,
                const Environment& environment, Diagnostics& diagnostics) {
  Gathered gathered;
  Directives inherited = inherited_directives(environment);
  set_slurms_variables_aside(inherited.settings, environment);
  std::vector<Setting> settings = inherited.settings;
  append(settings, command_line_settings(request.options.directives, line,
                                         traits_of(catalog.release()), environment, diagnostics));
  if (request.dialect == Dialect::srun) {
    append(settings,
           export_list_settings(request.command, inherited.settings, environment, diagnostics));
  }

  const Caller caller{[&](std::string_view name) { return environment.find(name); },
                      request.sets_only, request.survey};
  SetLoader loader(search_path(environment, catalog, settings), catalog.release().ompi, caller,
                   request.options.allow_missing, diagnostics);
  if (request.sets_only) {
    settings.clear();
    inherited = {};
  }
  std::vector<SetList> lists = inherited.sets;
  append(lists, request.options.directives.sets);
  append(lists, line.directives.sets);
  std::vector<Setting> from_sets = loader.load(lists, Source::am_set);
  if (!request.sets_only) {
    const SetList defaults{environment.get("AMCA_SETS"), false, {Source::default_set, ""}};
    append(from_sets, loader.load({defaults}, Source::default_set));
  }
  if (loader.over_a_limit()) {
    gathered.over_a_limit = true;
    return gathered;
  }
  warn_of_what_a_set_cannot_do(from_sets, diagnostics);
  append(settings, std::move(from_sets));

  sort_by_rank(settings);
  append(settings,
         read_ompi_files(environment, catalog, settings, request.dialect == Dialect::srun));
  sort_by_rank(settings);

  std::ranges::copy_if(settings, std::back_inserter(gathered.env_lists), is_env_list);
  gathered.settings =
      expand_wildcards(expand_env_lists(std::move(settings), diagnostics), environment);
  std::erase_if(gathered.settings, [&](const Setting& setting) {
    return request.parameters_only && setting.kind != Kind::parameter &&
           setting.origin.source != Source::launcher_option;
  });
  append(gathered.settings, exported_rivals(gathered.settings, environment));
  sort_by_rank(gathered.settings);
  gathered.inherited = std::move(inherited.settings);
  gathered.inherited_sets = std::move(inherited.sets);
  gathered.sets_read = loader.files_read();
  gathered.read_a_pipe = loader.read_a_pipe();
  return gathered;
}

}  // namespace amca
