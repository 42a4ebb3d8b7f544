// `amca exec` and `amca env`: the launcher is started later, and amca cannot edit its line.
#include <algorithm>

#include "launcher/dialects/dialects.hpp"
#include "launcher/dialects/remote_text.hpp"
#include "launcher/dialects/sbatch.hpp"
#include "launcher/placement/placement.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool travels_by_itself(const std::string& name, const Traits& traits) {
  return has_word(traits.carried_prefixes, name.substr(0, name.find('_') + 1));
}

// With ob1 and no network among the transports, a job cannot span hosts.
bool is_confined_to_one_host(const Handover& handover) {
  const auto only = [&](std::string_view framework, std::string_view components) {
    return std::ranges::any_of(handover.exports, [&](const Export& item) {
      const Entry& entry = item.entry();
      return entry.is_parameter() && entry.name == framework && !entry.value.empty() &&
             std::ranges::all_of(split(entry.value, ","),
                                 [&](std::string_view c) { return has_word(components, c); });
    });
  };
  return only("pml", "ob1") && only("btl", "self sm smcuda vader");
}

// The shipped set needs TCP for MPI_Comm_spawn, so only its name says that there is one host.
bool is_meant_for_one_host(const Handover& handover) {
  return std::ranges::any_of(handover.exports, [](const Export& item) {
    return base_name(item.entry().written.origin.file) == "single-node.conf";
  });
}

void warn_of_local_variables(const Handover& handover, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  const Setting* first = nullptr;
  for (const Export& item : handover.exports) {
    if (!item.entry().is_parameter() && !faults_only_warn(item.entry().source()) &&
        !travels_by_itself(item.name, handover.traits)) {
      first = first == nullptr ? &item.entry().written : first;
      names.push_back(item.name);
    }
  }
  const auto& command = handover.request.command;
  if (first != nullptr && !is_confined_to_one_host(handover) &&
      (command.empty() || base_name(command.front()) != "amca")) {
    diagnostics.push_back(diagnose(
        is_meant_for_one_host(handover) ? Severity::note : Severity::warning, *first,
        "a bare mpirun does not carry " + quote(join(names, ", ")) +
            " to remote ranks on other hosts; put amca in front of that mpirun, or use its -x"));
  }
}

// Open MPI 4 can be told to keep all parameters off its ssh command lines. The ranks still get
// them, but the daemons do not, so that is a way out only where the daemons need none.
bool daemons_need_nothing(const Handover& handover) {
  return handover.traits.ssh_line_has_ompi_parameters &&
         std::ranges::none_of(handover.exports, [](const Export& item) {
           const std::string& name = item.entry().name;
           return is_runtime_parameter(item.entry()) && !name.starts_with("plm_") &&
                  !name.starts_with("rmaps_") && name != "orte_base_user_debugger";
         });
}

}  // namespace

void hand_to_environment(const Handover& handover, LaunchPlan& plan) {
  const bool may_bypass_daemons = daemons_need_nothing(handover);
  for (const Export& item : handover.exports) {
    const Entry& entry = item.entry();
    if (is_ompi_file(entry.source())) {
      continue;
    }
    if (const auto option = option_for(entry, plan.settings, {}, handover.traits);
        option && !item.is_other_spelling()) {
      plan.diagnostics.push_back(
          diagnose(Severity::warning, entry.written,
                   quote(entry.written.name) + " is not applied: this version takes it only as " +
                       quote("--" + std::string(option->name) + " " + option->argument) +
                       "; put amca in front of mpirun for that"));
    } else if (remote_hazard(item, handover.traits) == Hazard::shell_text && may_bypass_daemons &&
               !is_users_own(item)) {
      set_in_environment(item, plan.changes);
      set_in_environment({"OMPI_MCA_plm_rsh_pass_environ_mca_params", "0", item.setting},
                         plan.changes);
    } else {
      set_for_daemons(item, handover.traits, plan.changes, plan.diagnostics);
    }
  }
  warn_of_local_variables(handover, plan.diagnostics);
  warn_if_sbatch_drops_them(handover, plan.diagnostics);
}

}  // namespace amca
