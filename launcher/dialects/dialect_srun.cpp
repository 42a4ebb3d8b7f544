#include <algorithm>
#include <map>
#include <set>

#include "launcher/dialects/dialects.hpp"
#include "launcher/sources/applied.hpp"
#include "launcher/sources/export_list.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Without mpirun, a rank of Open MPI 4 still reads these of the runtime's parameters.
constexpr std::string_view read_by_ranks =
    "ess_base_stream_buffering hwloc_base_mem_alloc_policy hwloc_base_mem_bind_failure_action "
    "hwloc_base_verbose orte_base_help_aggregate orte_precondition_transports orte_tmpdir_base";

void warn_of_runtime_settings(const std::vector<Resolved>& settings, Diagnostics& diagnostics) {
  std::set<std::size_t> warned;
  for (const Resolved& setting : settings) {
    const Entry& entry = setting.winner;
    const bool users_choice =
        entry.source() != Source::environment && !is_ompi_file(entry.source());
    if (users_choice && entry.effect != Effect::none && is_runtime_parameter(entry) &&
        !has_word(read_by_ranks, entry.name) && warned.insert(entry.rank).second) {
      // A site's defaults serve both launchers, and the user can do nothing about them.
      const bool of_site = entry.source() == Source::default_set;
      diagnostics.push_back(diagnose(of_site ? Severity::note : Severity::warning, entry.written,
                                     quote(entry.written.name) +
                                         " is for mpirun, and has no effect under srun; use srun's "
                                         "own options, such as --cpu-bind and --distribution"));
    }
  }
}

// After a plugin's option, an --export may be srun's although amca took it for the program's.
void warn_of_unsure_export(const Handover& handover, Diagnostics& diagnostics) {
  const std::vector<std::string>& argv = handover.request.command;
  const auto guessed = parse_srun_line(argv, handover.environment).components;
  const auto other = parse_slurm_line(argv, [](const std::string&) { return false; }).components;
  for (std::size_t i = 0; i < guessed.size(); ++i) {
    const std::size_t program = guessed[i].program.value_or(0);
    const auto& option = other[i].export_option;
    if (program > 0 && option && option->word > program && other[i].program) {
      diagnostics.push_back(
          {Severity::warning, "cannot tell whether " + quote(argv[program]) +
                                  " is the program or the argument of " + quote(argv[program - 1]) +
                                  ", so the --export after it may drop the settings; " +
                                  "attach an argument with =, or put -- before the program"});
    }
  }
}

// srun itself delivers what its list says. That must stay out of srun's own environment, where an
// LD_PRELOAD, for one, would act on srun.
bool is_delivered_by_list(const Export& item) {
  const Setting& written = item.entry().written;
  return written.origin.source == Source::launcher_option &&
         (written.context != whole_job ||
          (item.name == written_variable(written) && item.value.value_or("") == written.value));
}

// An inherited variable stays excluded, unless it stands in for a value that amca was to deliver,
// or the list has it under another spelling.
bool belongs_in(const ExportList& list, const Export& item) {
  return item.entry().source() != Source::environment ||
         list.names.contains(written_variable(item.entry().written)) ||
         std::ranges::any_of(item.setting->overridden, [](const Entry& entry) {
           return !is_ompi_file(entry.source()) && entry.source() != Source::environment;
         });
}

// The components of a heterogeneous job share srun's environment, and with ALL that beats a
// component's own value. So a variable that such a component sets cannot be delivered.
void yield_to_components(std::vector<Export>& exports, const std::vector<ExportList>& lists,
                         LaunchPlan& plan) {
  std::map<std::string, std::set<int>> components_setting;
  std::set<std::string> set_beside_all;
  for (const Export& item : exports) {
    if (const int component = item.entry().written.context; component != whole_job && item.value) {
      components_setting[item.name].insert(component);
      if (lists.at(static_cast<std::size_t>(component)).all) {
        set_beside_all.insert(item.name);
      }
    }
  }
  std::erase_if(exports, [&](const Export& item) {
    const Setting& written = item.entry().written;
    if (written.context != whole_job || item.entry().source() == Source::environment ||
        !set_beside_all.contains(item.name)) {
      return false;
    }
    plan.changes[item.name] = std::nullopt;
    if (components_setting[item.name].size() < lists.size()) {
      plan.diagnostics.push_back(diagnose(
          Severity::warning, written,
          quote(written.name) + " is not applied, since srun would let it beat the value in one " +
              "component's --export; give it in the --export of every component"));
    }
    return true;
  });
}

// By name, since srun cuts a value at its first comma; and in front, where no open quote hides
// them. Nothing if the list can stay as it is.
std::optional<std::string> widened(const ExportList& list, const std::vector<Export>& exports,
                                   const Handover& handover) {
  std::vector<std::string> names;
  std::set<std::string> respelled;
  for (const Export& item : exports) {
    if (!list.all && belongs_in(list, item)) {
      names.push_back(item.name);
    }
    if (item.entry().source() == Source::launcher_option) {
      respelled.insert(item.name);
    }
  }
  if (!names.empty()) {
    names.emplace_back(applied_variable);
  }
  // Open MPI 5 cannot start without it.
  if (!list.all && handover.traits.ranks_need_home && !handover.request.parameters_only &&
      handover.environment.find("HOME")) {
    names.emplace_back("HOME");
  }
  std::erase_if(names, [&](const std::string& name) {
    return list.names.contains(name) && !respelled.contains(name);
  });
  if (names.empty()) {
    return std::nullopt;
  }
  for (const ExportList::Item& item : list.items) {
    if (!respelled.contains(item.name)) {
      names.push_back(item.text);
    }
  }
  return join(names, ",");
}

}  // namespace

void hand_to_srun(const Handover& handover, LaunchPlan& plan) {
  const std::vector<std::string>& typed = handover.request.command;
  const std::vector<ExportList> lists = export_lists(typed, handover.environment);
  warn_of_runtime_settings(plan.settings, plan.diagnostics);

  std::vector<Export> exports = handover.exports;
  yield_to_components(exports, lists, plan);
  for (const Export& item : exports) {
    const bool beats_outer_amca = std::ranges::any_of(
        item.setting->overridden, [](const Entry& e) { return e.source() == Source::outer_amca; });
    if (item.value && is_delivered_by_list(item) && beats_outer_amca) {
      plan.changes[item.name] = std::nullopt;
    }
  }
  std::erase_if(exports, [](const Export& item) {
    return is_ompi_file(item.entry().source()) || is_delivered_by_list(item);
  });
  for (const Export& item : exports) {
    set_in_environment(item, plan.changes);
  }
  if (!exports.empty()) {
    warn_of_unsure_export(handover, plan.diagnostics);
  }

  for (const ExportList& list : lists) {
    const std::optional<std::string> text = widened(list, exports, handover);
    if (text && list.option) {
      const auto [word, offset] = *list.option;
      plan.command.argv[word] = typed[word].substr(0, offset) + *text;
    } else if (text) {
      // Not as an option, since a command line would show the list's values to every user.
      plan.changes["SRUN_EXPORT_ENV"] = text;
    }
  }
}

}  // namespace amca
