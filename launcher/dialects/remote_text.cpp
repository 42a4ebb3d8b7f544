#include "launcher/dialects/remote_text.hpp"

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// mpirun 5 copies Open MPI's parameters that start with these words to PRRTE or PMIx.
constexpr std::string_view copied_by_prrte = "dl hwloc if oob orte reachable";

// The daemons of Open MPI 4 are built on the same base library as the ranks.
constexpr std::string_view shared_with_daemons =
    "backtrace compress dl dss event if installdirs mca opal pmix pstat reachable shmem timer";

// Only mpirun itself reads these, so it does not matter what the daemons get.
constexpr std::string_view only_for_mpirun = "display output ras rmaps rtos";

bool is_on_ssh_line(const Entry& entry, const Traits& traits) {
  const bool is_copied =
      entry.project != Project::ompi || has_word(copied_by_prrte, first_word(entry.name));
  return (traits.ssh_line_has_ompi_parameters && entry.project == Project::ompi) ||
         (traits.ssh_line_has_other_parameters && is_copied);
}

}  // namespace

bool is_shell_text(std::string_view value) {
  return value.find_first_of("$`\"\\!\n") != std::string_view::npos;
}

Hazard remote_hazard(const Export& item, const Traits& traits) {
  if (!item.value || !item.entry().is_parameter() || !is_on_ssh_line(item.entry(), traits)) {
    return Hazard::none;
  }
  if (is_shell_text(*item.value)) {
    return Hazard::shell_text;
  }
  if (!traits.has_prrte) {
    return Hazard::none;
  }
  if (item.value->find_first_not_of('=') == std::string::npos) {
    return Hazard::empty;
  }
  const bool cut = item.value->find('=') != std::string::npos &&
                   !has_word(only_for_mpirun, first_word(item.entry().name));
  return cut ? Hazard::equals : Hazard::none;
}

bool is_for_daemons(const Export& item, const Traits& traits) {
  return is_runtime_parameter(item.entry()) ||
         (item.entry().project == Project::pmix && traits.has_prrte);
}

bool is_for_ranks_only(const Entry& entry) {
  return entry.project == Project::ompi && !is_runtime_parameter(entry) &&
         !has_word(shared_with_daemons, first_word(entry.name));
}

Diagnostic no_safe_route(const Export& item) {
  return diagnose(Severity::error, item.entry().written,
                  "cannot pass " + quote(item.entry().written.name) + " safely: mpirun puts " +
                      quote(item.value.value_or("")) +
                      " on an ssh command line, where a shell would interpret $ ` \" \\ and !");
}

void set_for_daemons(const Export& item, const Traits& traits, EnvironmentChanges& changes,
                     Diagnostics& diagnostics) {
  const Hazard hazard = remote_hazard(item, traits);
  if (item.entry().as_inherited && hazard != Hazard::shell_text) {
    return;
  }
  if (hazard == Hazard::empty) {
    changes[item.name] = std::nullopt;
    return;
  }
  if (hazard == Hazard::shell_text) {
    diagnostics.push_back(no_safe_route(item));
  } else if (hazard == Hazard::equals && item.entry().name.starts_with("plm_ssh_")) {
    // As in "-o Port=2222". Daemons need it only to start further daemons, so mpirun starts all.
    changes.try_emplace("PRTE_MCA_plm_ssh_no_tree_spawn", "1");
  } else if (hazard == Hazard::equals && item.entry().name != "plm_slurm_args") {
    diagnostics.push_back(diagnose(Severity::warning, item.entry().written,
                                   "on other hosts, Open MPI 5's daemons get " +
                                       quote(item.entry().written.name) + " only up to its '='"));
  }
  set_in_environment(item, changes);
}

}  // namespace amca
