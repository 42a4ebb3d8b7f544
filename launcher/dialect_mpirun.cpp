#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "launcher/dialects.hpp"
#include "launcher/forwarder.hpp"
#include "launcher/placement.hpp"
#include "launcher/remote_text.hpp"
#include "paramsets/env_lists.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

// The parameters that follow a "--mca" among the programs' arguments. mpirun takes those for its
// own, over its environment: Open MPI 4 all of them, and Open MPI 5 the runtime's.
std::unordered_set<std::string> scanned_names(const MpirunLine& line) {
  std::unordered_set<std::string> names;
  for (const AppContext& context : line.contexts) {
    for (std::size_t i = 1; i < context.program.size(); ++i) {
      if (has_word("-mca --mca -gmca --gmca", context.program[i - 1])) {
        names.insert(context.program[i]);
      }
    }
  }
  return names;
}

void defend_from_programs_arguments(const Handover& handover, const MpirunLine& line,
                                    Forwarder& forwarder, Diagnostics& diagnostics) {
  const std::unordered_set<std::string> scanned = scanned_names(line);
  for (const Export& item : handover.exports) {
    const Entry& entry = item.entry();
    if (scanned.empty() || !entry.is_parameter() || is_inherited(entry.source()) ||
        (!scanned.contains(entry.name) && !scanned.contains(entry.written.name))) {
      continue;
    }
    if (is_for_daemons(item, handover.generation)) {
      diagnostics.push_back(diagnose(Severity::warning, entry.written,
                                     "mpirun may take " + quote(entry.written.name) +
                                         " from the --mca among the program's arguments instead"));
    } else {
      forwarder.forward(item.name, item.value, entry.written.context);
    }
  }
}

// The user's own `-x OMPI_MCA_btl=self,sm` stays where it is, but in this version's words.
void respell_users_parameter(const Entry& entry, MpirunLine& line) {
  const std::string typed = written_variable(entry.written) + "=" + entry.written.value;
  if (entry.value == entry.written.value && entry.name == entry.written.name) {
    return;
  }
  for (AppContext& context : line.contexts) {
    for (MpirunOption& option : context.options) {
      if (option.role == Role::variable && option.argument() == typed) {
        option.words = {"-x", entry.variable() + "=" + entry.value};
        line.as_typed.reset();
      }
    }
  }
}

// An inherited value may be a secret, and a command line is there for all users to read.
void forward_variable(const Export& item, Forwarder& forwarder, EnvironmentChanges& changes) {
  const Entry& entry = item.entry();
  const bool changes_mpirun =
      item.name.starts_with("LD_") || has_word("PATH HOME TMPDIR", item.name);
  const bool by_name = entry.source() == Source::outer_amca ||
                       (entry.source() == Source::environment && !changes_mpirun);
  if (by_name && item.value) {
    changes[item.name] = item.value;
  }
  forwarder.forward(item.name, by_name ? std::nullopt : item.value, entry.written.context);
}

void hand_over_parameter(const Export& item, const Handover& handover, MpirunLine& line,
                         Forwarder& forwarder, LaunchPlan& plan) {
  const Entry& entry = item.entry();
  const Hazard hazard = remote_hazard(item, handover.generation);
  if (entry.as_inherited) {
    set_for_daemons(item, handover.generation, plan.changes, plan.diagnostics);
  } else if (entry.written.context != whole_job) {
    if (is_runtime_parameter(entry)) {
      plan.diagnostics.push_back(
          {Severity::error,
           quote(entry.written.name) +
               " is for the whole job, and cannot differ between app contexts",
           entry.written.origin});
    }
    forwarder.forward(item.name, item.value, entry.written.context);
  } else if (const auto option = option_for(item, handover.exports, line, handover.generation)) {
    line.add_for_job(option->name, option->argument, option->separator);
    plan.changes[item.name] = std::nullopt;
  } else if (hazard == Hazard::none || is_for_daemons(item, handover.generation) ||
             is_users_own(item)) {
    set_for_daemons(item, handover.generation, plan.changes, plan.diagnostics);
    if (hazard == Hazard::empty && entry.project != Project::prte) {
      forwarder.forward(item.name, item.value, whole_job);
    } else if (entry.project == Project::ompi && plan.command.executable.ends_with("/prterun")) {
      // PRRTE's own launcher does not carry Open MPI's parameters to other hosts.
      forwarder.forward(item.name, std::nullopt, whole_job);
    }
  } else {
    // A -x travels inside the launch message, which no shell reads.
    plan.changes[item.name] = std::nullopt;
    forwarder.forward(item.name, item.value, whole_job);
  }
}

// Ranks on this host would inherit these, and neither version can unset a variable for its ranks.
void set_launcher_variables(const Environment& environment, Forwarder& forwarder,
                            LaunchPlan& plan) {
  for (const Resolved& setting : plan.settings) {
    const Entry& entry = setting.winner;
    if (entry.written.kind == Kind::launcher_variable && !environment.find(entry.name)) {
      plan.changes[entry.name] = entry.value;
      forwarder.forward(entry.name, "", whole_job);
    }
  }
}

// Their variables have become -x options, beside which Open MPI 4 refuses any env list.
void hide_env_lists(const Handover& handover, EnvironmentChanges& changes) {
  const std::string prefix(variable_prefix(Project::ompi));
  for (const Setting& list : handover.gathered.env_lists) {
    if (!is_ompi_file(list.origin.source)) {
      changes[prefix + std::string(env_list_name)] = std::nullopt;
    } else if (handover.generation != Generation::v5) {
      // An empty list still counts under the short name. Under the long one it hides the file's.
      changes[prefix + "opal_" + std::string(env_list_name)] = "";
    }
  }
}

}  // namespace

void hand_to_mpirun(const Handover& handover, MpirunLine line, LaunchPlan& plan) {
  for (const Export& item : handover.exports) {
    if (item.entry().is_parameter() && is_option(item.entry().source())) {
      respell_users_parameter(item.entry(), line);
    }
  }
  Forwarder forwarder(line, handover.generation, handover.environment);
  // One context's own value comes first, so that the job's does not take its place.
  for (const bool for_job : {false, true}) {
    for (const Export& item : handover.exports) {
      if ((item.entry().written.context == whole_job) != for_job) {
        continue;
      }
      if (item.entry().is_parameter()) {
        hand_over_parameter(item, handover, line, forwarder, plan);
      } else {
        forward_variable(item, forwarder, plan.changes);
      }
    }
  }
  defend_from_programs_arguments(handover, line, forwarder, plan.diagnostics);
  set_launcher_variables(handover.environment, forwarder, plan);
  std::move(forwarder).add_to(line);
  hide_env_lists(handover, plan.changes);
  plan.command.argv.resize(1);
  std::ranges::move(line.words(), std::back_inserter(plan.command.argv));
}

}  // namespace amca
