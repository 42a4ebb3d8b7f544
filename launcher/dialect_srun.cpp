#include <algorithm>
#include <set>

#include "launcher/applied.hpp"
#include "launcher/dialects.hpp"
#include "launcher/srun_line.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

// Without mpirun, a rank of Open MPI 4 still reads these of the runtime's parameters.
constexpr std::string_view read_by_ranks =
    "ess_base_stream_buffering hwloc_base_mem_alloc_policy hwloc_base_mem_bind_failure_action "
    "hwloc_base_verbose orte_base_help_aggregate orte_tmpdir_base";

void warn_of_runtime_settings(const std::vector<Resolved>& settings, Diagnostics& diagnostics) {
  std::set<std::size_t> warned;
  for (const Resolved& setting : settings) {
    const Entry& entry = setting.winner;
    const bool users_choice =
        entry.source() != Source::environment && !is_ompi_file(entry.source());
    if (users_choice && entry.effect != Effect::none && is_runtime_parameter(entry) &&
        !has_word(read_by_ranks, entry.name) && warned.insert(entry.rank).second) {
      diagnostics.push_back(diagnose(Severity::warning, entry.written,
                                     quote(entry.written.name) +
                                         " is for mpirun, and has no effect under srun; use srun's "
                                         "own options, such as --cpu-bind and --distribution"));
    }
  }
}

// An inherited variable stays excluded, unless it stands in for a value that amca was to deliver.
bool is_amcas_to_forward(const Export& item) {
  return item.entry().source() != Source::environment ||
         std::ranges::any_of(item.setting->overridden, [](const Entry& entry) {
           return !is_ompi_file(entry.source()) && entry.source() != Source::environment;
         });
}

// By name, since srun cuts a value at its first comma. A name in the user's list stays the user's.
std::string widen(std::string_view list, const std::vector<std::string>& names) {
  if (exports_all(list)) {
    return std::string(list);
  }
  const bool none = has_word("none nil", lower(list));
  std::string widened(none ? "" : list);
  std::set<std::string_view> listed;
  for (const std::string_view item : split(none ? "" : list, ",")) {
    listed.insert(item.substr(0, item.find('=')));
  }
  for (const std::string& name : names) {
    if (!listed.contains(name)) {
      widened.append(widened.empty() ? "" : ",").append(name);
    }
  }
  return widened.empty() ? std::string(list) : widened;
}

void widen_exports(const std::vector<std::string>& names, const Environment& environment,
                   std::vector<std::string>& argv) {
  const SlurmLine line = parse_slurm_line(argv);
  for (const auto& [word, offset] : line.exports) {
    argv[word] = argv[word].substr(0, offset) + widen(argv[word].substr(offset), names);
  }
  const auto list = environment.find("SRUN_EXPORT_ENV") ? environment.find("SRUN_EXPORT_ENV")
                                                        : environment.find("SLURM_EXPORT_ENV");
  const std::string widened = list ? widen(*list, names) : "";
  if (!list || widened == *list) {
    return;
  }
  // The variable counts for each component that has no option. From the back, so that the places
  // hold.
  for (std::size_t end = argv.size() + 1, i = line.components.size(); i-- > 0;
       end = line.components[i]) {
    const std::size_t start = line.components[i];
    if (std::ranges::none_of(
            line.exports, [&](const ExportOption& o) { return o.word >= start && o.word < end; })) {
      argv.insert(argv.begin() + static_cast<std::ptrdiff_t>(start), "--export=" + widened);
    }
  }
}

}  // namespace

void hand_to_srun(const Handover& handover, LaunchPlan& plan) {
  warn_of_runtime_settings(plan.settings, plan.diagnostics);
  std::vector<std::string> names;
  for (const Export& item : handover.exports) {
    if (is_ompi_file(item.entry().source())) {
      continue;
    }
    set_in_environment(item, plan.changes);
    if (is_amcas_to_forward(item)) {
      names.push_back(item.name);
    }
  }
  if (plan.changes[std::string(applied_variable)] && !names.empty()) {
    names.emplace_back(applied_variable);
  }
  // Open MPI 5 cannot start without it.
  if (handover.generation != Generation::v4 && handover.environment.find("HOME")) {
    names.emplace_back("HOME");
  }
  widen_exports(names, handover.environment, plan.command.argv);
}

}  // namespace amca
