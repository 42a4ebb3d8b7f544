#include "launcher/dialects/plain_variables.hpp"

#include <algorithm>

#include "launcher/sources/applied.hpp"
#include "paramsets/sets/env_lists.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Variables that would change mpirun itself, or the ssh or srun that it starts.
bool affects_launcher(const std::string& name) {
  return has_word("HOME PATH SHELL TEMP TMP TMPDIR", name) ||
         has_word("EVENT GLIBC HWLOC LD LSB LSF OMPI OPAL PBS PMIX PRTE SGE SLURM SRUN SSH",
                  name.substr(0, name.find('_')));
}

// From an env list that the bare launcher would have applied by itself.
bool is_from_callers_list(const Export& item, const Environment& environment) {
  const Source source = item.entry().source();
  return is_ompi_file(source) ||
         (source == Source::environment && !environment.find(applied_variable));
}

void forward(const Export& item, Privacy& privacy, Forwarder& forwarder,
             EnvironmentChanges& changes) {
  const Setting& written = item.entry().written;
  if (!item.value || written.context != whole_job || !privacy.is_private(written.origin)) {
    forwarder.forward(item.name, item.value, written.context);
    return;
  }
  const bool has_it_already = written.origin.source == Source::outer_amca;
  if (has_it_already || !(affects_launcher(item.name) || forwarder.needs_list()) ||
      !forwarder.forward_in_list(item.name, *item.value)) {
    changes[item.name] = item.value;
    forwarder.forward(item.name, std::nullopt, whole_job);
  }
}

// Open MPI 5 gives a job's -x to no process that the job spawns. Those get the variables of
// mpirun's own environment that start with one of this parameter's words.
void forward_to_spawned_jobs(const Handover& handover, const Forwarder& forwarder,
                             EnvironmentChanges& changes) {
  const std::string parameter = "PMIX_MCA_pmdl_ompi_include_envars";
  std::string starts;
  std::size_t count = 0;
  for (const Export& item : handover.exports) {
    const Source source = item.entry().source();
    if (item.entry().is_parameter() || is_ompi_file(source) || source == Source::environment ||
        forwarder.is_typed(item.name) || affects_launcher(item.name)) {
      continue;
    }
    if (++count > limits::spawned_variables) {
      break;
    }
    if (item.value) {
      changes.try_emplace(item.name, item.value);
    }
    starts += "," + item.name + "=";
  }
  if (!starts.empty()) {
    const std::string usual(handover.environment.find(parameter).value_or("OMPI_*,OPAL_*"));
    std::optional<std::string>& value = changes[parameter];
    value = value.value_or(usual) + starts;
  }
}

// Their variables have become -x options, beside which Open MPI 4 refuses any env list.
void hide_env_lists(const Handover& handover, EnvironmentChanges& changes) {
  const std::string prefix(variable_prefix(Project::ompi));
  for (const Setting& list : handover.gathered.env_lists) {
    if (!is_ompi_file(list.origin.source)) {
      changes[prefix + std::string(env_list_name)] = std::nullopt;
    } else if (handover.traits.x_excludes_env_list) {
      // An empty list still counts under the short name. Under the long one it hides the file's.
      changes[prefix + "opal_" + std::string(env_list_name)] = "";
    }
  }
}

}  // namespace

void forward_plain_variables(const Handover& handover, Privacy& privacy, Forwarder& forwarder,
                             EnvironmentChanges& changes) {
  const auto is_left_to_launcher = [&](const Export& item) {
    return item.entry().is_parameter() || item.entry().source() == Source::launcher_option ||
           is_from_callers_list(item, handover.environment);
  };
  const bool list_was_typed =
      std::ranges::any_of(handover.gathered.env_lists,
                          [](const Setting& list) { return is_option(list.origin.source); });
  if (!forwarder.is_in_use() && !list_was_typed && !forwarder.needs_list() &&
      std::ranges::all_of(handover.exports, is_left_to_launcher)) {
    return;
  }
  hide_env_lists(handover, changes);
  // One context's own value comes first, so that the job's does not take its place.
  for (const bool for_job : {false, true}) {
    for (const Export& item : handover.exports) {
      if (!item.entry().is_parameter() && (item.entry().written.context == whole_job) == for_job) {
        forward(item, privacy, forwarder, changes);
      }
    }
  }
  if (handover.traits.x_misses_spawned_jobs) {
    forward_to_spawned_jobs(handover, forwarder, changes);
  }
}

}  // namespace amca
