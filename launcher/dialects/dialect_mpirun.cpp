#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "launcher/dialects/dialects.hpp"
#include "launcher/dialects/forwarder.hpp"
#include "launcher/dialects/plain_variables.hpp"
#include "launcher/dialects/remote_text.hpp"
#include "launcher/placement/placement.hpp"
#include "paramsets/text/text.hpp"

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

// The user's own `-x OMPI_MCA_btl=self,sm` stays where it is, but in this version's words.
void respell_users_parameter(const Entry& entry, MpirunLine& line) {
  const std::string typed = written_variable(entry.written) + "=" + entry.written.value;
  if (entry.value == entry.written.value && entry.name == entry.written.name) {
    return;
  }
  for (AppContext& context : line.contexts) {
    for (MpirunOption& option : context.options) {
      if (option.role == Role::variable && option.argument() == typed && !line.keeps_app_file) {
        option.words = {"-x", entry.variable() + "=" + entry.value};
        line.as_typed.reset();
      }
    }
  }
}

bool names_hosts(const MpirunLine& line, const std::vector<Export>& exports) {
  return line.find(Role::hosts) != nullptr || line.find(Role::hostfile) != nullptr ||
         std::ranges::any_of(exports,
                             [](const Export& e) { return e.name.ends_with("_hostfile"); });
}

// Gives each export its route: mpirun's environment, one of its options, or its launch message.
class MpirunHandover {
 public:
  MpirunHandover(const Handover& handover, MpirunLine line, LaunchPlan& plan)
      : handover_(handover),
        plan_(plan),
        line_(std::move(line)),
        forwarder_(line_, handover.traits, handover.environment),
        shows_environment_(handover.traits.ssh_line_has_ompi_parameters &&
                           names_hosts(line_, handover.exports)) {}

  void complete_plan() && {
    // One context's own value comes first, so that the job's does not take its place.
    for (const bool for_job : {false, true}) {
      for (const Export& item : handover_.exports) {
        if (item.entry().is_parameter() && (item.entry().written.context == whole_job) == for_job) {
          for_job ? hand_over_for_job(item) : hand_over_for_context(item);
        }
      }
    }
    defend_from_programs_arguments();
    set_launcher_variables();
    forward_plain_variables(handover_, privacy_, forwarder_, plan_.changes);
    std::move(forwarder_).add_to(line_, plan_.changes);
    plan_.command.argv.resize(1);
    std::ranges::move(line_.words(), std::back_inserter(plan_.command.argv));
  }

 private:
  void hand_over_for_context(const Export& item) {
    const Entry& entry = item.entry();
    if (is_runtime_parameter(entry)) {
      plan_.diagnostics.push_back(
          {Severity::error,
           quote(entry.written.name) +
               " is for the whole job, and cannot differ between app contexts",
           entry.written.origin});
    }
    send_to_ranks(item);
    if (handover_.traits.environment_beats_x) {
      differs_by_context_.insert(item.name);
    }
  }

  void hand_over_for_job(const Export& item) {
    const Entry& entry = item.entry();
    const Traits& traits = handover_.traits;
    if (const auto option = option_for(entry, plan_.settings, line_, traits);
        option && !item.is_other_spelling()) {
      plan_.changes[item.name] = std::nullopt;
      line_.add_for_job(option->name, option->argument, option->separator);
      return;
    }
    if (!may_be_in_environment(item)) {
      plan_.changes[item.name] = std::nullopt;
      send_to_ranks(item);
      return;
    }
    set_for_daemons(item, traits, plan_.changes, plan_.diagnostics);
    if (entry.as_inherited) {
      return;
    }
    if (remote_hazard(item, traits) == Hazard::empty && entry.project != Project::prte) {
      forwarder_.forward(item.name, item.value, whole_job);
    } else if (entry.project == Project::ompi && plan_.command.executable.ends_with("/prterun")) {
      // PRRTE's own launcher does not carry Open MPI's parameters to other hosts.
      forwarder_.forward(item.name, std::nullopt, whole_job);
    }
  }

  bool may_be_in_environment(const Export& item) {
    if (differs_by_context_.contains(item.name)) {
      return false;
    }
    return item.entry().as_inherited || is_users_own(item) ||
           is_for_daemons(item, handover_.traits) ||
           (remote_hazard(item, handover_.traits) == Hazard::none && !would_be_shown(item.entry()));
  }

  bool would_be_shown(const Entry& entry) {
    return shows_environment_ && is_for_ranks_only(entry) &&
           privacy_.is_private(entry.written.origin);
  }

  // Inside mpirun's launch message, which no shell reads.
  void send_to_ranks(const Export& item) {
    const Setting& written = item.entry().written;
    if (written.context != whole_job || !privacy_.is_private(written.origin)) {
      forwarder_.forward(item.name, item.value, written.context);
    } else if (!forwarder_.forward_in_list(item.name, item.value.value_or(""))) {
      plan_.diagnostics.push_back(
          diagnose(Severity::error, written,
                   "cannot pass " + quote(written.name) +
                       " privately: a value with ';' would have to stand on a command line, where "
                       "every user can read it; give it with --mca if it is no secret"));
    }
  }

  void defend_from_programs_arguments() {
    const std::unordered_set<std::string> scanned = scanned_names(line_);
    for (const Export& item : handover_.exports) {
      const Entry& entry = item.entry();
      if (!entry.is_parameter() || is_inherited(entry.source()) ||
          (!scanned.contains(entry.name) && !scanned.contains(entry.written.name))) {
        continue;
      }
      if (is_for_daemons(item, handover_.traits)) {
        plan_.diagnostics.push_back(
            diagnose(Severity::warning, entry.written,
                     "mpirun may take " + quote(entry.written.name) +
                         " from the --mca among the program's arguments instead"));
      } else {
        send_to_ranks(item);
      }
    }
  }

  // Ranks on this host would inherit these, and no release can unset a variable for its ranks.
  void set_launcher_variables() {
    std::unordered_set<std::string> to_hide;
    for (const Resolved& setting : plan_.settings) {
      const Entry& entry = setting.winner;
      if (entry.written.kind == Kind::launcher_variable &&
          !handover_.environment.find(entry.name)) {
        plan_.changes[entry.name] = entry.value;
        to_hide.insert(entry.name);
      }
    }
    for (const Export& item : handover_.exports) {
      to_hide.erase(item.name);
    }
    for (const Resolved& setting : plan_.settings) {
      if (to_hide.erase(setting.winner.name) > 0) {
        forwarder_.forward(setting.winner.name, "", whole_job);
      }
    }
  }

  const Handover& handover_;
  LaunchPlan& plan_;
  MpirunLine line_;
  Forwarder forwarder_;
  Privacy privacy_;
  // Parameters that must stay out of mpirun's environment, since it would beat a context's own
  // value.
  std::unordered_set<std::string> differs_by_context_;
  // Open MPI 4 copies the parameters in its environment onto each daemon's ssh command line.
  bool shows_environment_;
};

}  // namespace

void hand_to_mpirun(const Handover& handover, MpirunLine line, LaunchPlan& plan) {
  for (const Export& item : handover.exports) {
    if (item.entry().is_parameter() && is_option(item.entry().source())) {
      respell_users_parameter(item.entry(), line);
    }
  }
  MpirunHandover(handover, std::move(line), plan).complete_plan();
}

}  // namespace amca
