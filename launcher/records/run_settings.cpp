#include "launcher/records/run_settings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "launcher/command_line/placement_options.hpp"
#include "launcher/sources/export_list.hpp"
#include "paramsets/releases/library_variables.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/resolve/resolve.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// In the table's order.
std::vector<RecordedSetting> placement_settings(const MpirunLine& line) {
  std::vector<RecordedSetting> settings;
  for (const PlacementOption& row : placement_options()) {
    for (std::size_t context = 0; context < line.contexts.size(); ++context) {
      for (const MpirunOption& option : line.contexts[context].options) {
        if (!option.name.empty() && has_word(row.names, option.name)) {
          settings.push_back({{Kind::parameter, std::nullopt, std::string(row.parameter),
                               row.value_for(option), Origin{Source::launcher_option, ""},
                               context == 0 ? whole_job : static_cast<int>(context)}});
        }
      }
    }
  }
  return settings;
}

// One line may have given several parameters, which then share its rank.
std::vector<RecordedSetting> winners(const LaunchPlan& plan, bool with_files) {
  std::map<std::size_t, Setting> by_rank;
  for (const Resolved& setting : plan.settings) {
    const Entry& entry = with_files && setting.enforced ? *setting.enforced : setting.winner;
    if ((with_files || !is_ompi_file(entry.source())) && !entry.is_ignored &&
        entry.spelling != Spelling::copy) {
      Setting& written = by_rank.emplace(entry.rank, entry.written).first->second;
      // The list that it was taken from may be another by the time of a replay.
      if (with_files && written.removes && entry.name == written.name) {
        written.removes = false;
        written.value = entry.value;
      }
    }
  }
  std::vector<RecordedSetting> settings;
  settings.reserve(by_rank.size());
  for (auto& [rank, setting] : by_rank) {
    settings.push_back({std::move(setting)});
  }
  return settings;
}

// Any other variable may hold a secret, and stays by name.
void add_tuning_variables(std::vector<RecordedSetting>& settings, const Environment& environment) {
  std::set<std::string> named;
  for (auto& [setting, unused] : settings) {
    if (setting.kind == Kind::forwarded && is_library_variable(setting.name) &&
        environment.find(setting.name)) {
      setting.kind = Kind::variable;
      setting.value = environment.get(setting.name);
      setting.origin.is_private = true;
    }
    if (setting.kind != Kind::parameter && setting.context == whole_job) {
      named.insert(setting.name);
    }
  }
  for (const auto& [name, value] : environment.starting_with("")) {
    if (is_library_variable(name) && named.emplace(name).second) {
      settings.push_back({{Kind::variable, std::nullopt, std::string(name), std::string(value),
                           Origin{Source::environment, ""}}});
    }
  }
}

void drop_what_srun_excludes(std::vector<RecordedSetting>& settings, const Request& request,
                             const Environment& environment) {
  const ExportList list = export_lists(request.command, environment).front();
  std::erase_if(settings, [&](const RecordedSetting& line) {
    return line.setting.origin.source == Source::environment && !list.all &&
           !list.names.contains(written_variable(line.setting));
  });
}

// To ORTE's launcher, `^sm` leaves vader in use. In a set, and so in a replay, it would not.
void drop_idle_exclusion(Setting& setting, const Catalog& catalog) {
  const Source source = setting.origin.source;
  if (setting.name == "btl" && setting.value.starts_with('^') && faults_only_warn(source) &&
      source != Source::outer_amca && traits_of(catalog.release()).has_orte) {
    std::vector<std::string_view> excluded = split(setting.value, "^,");
    std::erase(excluded, "sm");
    setting.value = excluded.empty() ? "" : "^" + join(excluded, ",");
  }
}

// A launch puts up with a fault in the environment or in Open MPI's files. In a set, the same line
// would stop the replay.
void mark_faulty_lines(std::vector<RecordedSetting>& settings, const Catalog& catalog) {
  std::vector<Setting> as_set;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const Setting& setting = settings[i].setting;
    if (setting.kind == Kind::parameter && faults_only_warn(setting.origin.source)) {
      as_set.push_back(setting);
      as_set.back().origin = {Source::am_set, "record", static_cast<int>(i)};
    }
  }
  Diagnostics faults;
  resolve(std::move(as_set), catalog, {}, faults);
  for (const Diagnostic& fault : faults) {
    if (fault.origin && fault.origin->file == "record") {
      RecordedSetting& line = settings.at(static_cast<std::size_t>(fault.origin->line));
      // Nothing warns of Open MPI's files in a launch, so they must not fail a --strict replay.
      const bool of_file = is_ompi_file(line.setting.origin.source);
      if (fault.severity >= (of_file ? Severity::warning : Severity::error)) {
        line.why_not_replayed = fault.message;
      }
    }
  }
}

}  // namespace

std::vector<RecordedSetting> applied_settings(const LaunchPlan& plan) {
  return winners(plan, false);
}

std::vector<RecordedSetting> run_settings(const Request& request, const LaunchPlan& plan,
                                          const Catalog& catalog, const Environment& environment) {
  std::vector<RecordedSetting> settings = winners(plan, true);
  for (RecordedSetting& line : settings) {
    drop_idle_exclusion(line.setting, catalog);
  }
  add_tuning_variables(settings, environment);
  if (request.dialect == Dialect::srun) {
    drop_what_srun_excludes(settings, request, environment);
  }
  std::ranges::move(placement_settings(plan.mpirun_line), std::back_inserter(settings));
  mark_faulty_lines(settings, catalog);
  return settings;
}

}  // namespace amca
