// amca under the name srun, where nobody has asked for it: only a step that is known to be an MPI
// job is checked as `amca srun` would, and no fault in the sets stops any other.
#include <algorithm>

#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/log.hpp"
#include "launcher/plan/plan.hpp"
#include "launcher/records/launch_log.hpp"
#include "launcher/records/record.hpp"
#include "launcher/sources/srun_step.hpp"

namespace amca {
namespace {

// Logs the plan's faults in a voice that suits `step`, and says whether the sets can be applied.
bool report_quietly(Diagnostics diagnostics, SrunStep step) {
  const Severity loudest = step == SrunStep::maybe_mpi ? Severity::warning : Severity::note;
  const bool usable = !any_at_least(diagnostics, Severity::error);
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.severity = diagnostic.severity == Severity::error ? loudest : Severity::note;
  }
  log_diagnostics(std::move(diagnostics));
  if (!usable) {
    log_message(loudest, "srun runs without the sets in AMCA_SETS");
  }
  return usable;
}

}  // namespace

int srun_link_command(Words argv, const Environment& environment) {
  const Command as_typed{
      srun_behind_link(environment), {argv.begin(), argv.end()}, environment.entries_after({})};
  const bool has_sets = !environment.get("AMCA_SETS").empty();
  const SrunStep step = has_sets || !environment.get(log_folder_variable).empty()
                            ? kind_of_step(as_typed.argv, environment)
                            : SrunStep::not_a_launch;
  if (step == SrunStep::not_a_launch) {
    execute(as_typed);
  }

  Request request{options_from(environment), Dialect::srun, as_typed.argv};
  request.command.front() = as_typed.executable;
  // Parameters mean nothing to other programs, but a variable such as OMP_NUM_THREADS does.
  request.parameters_only = step == SrunStep::without_mpi;
  const Installation installation = installation_for(request, environment);
  LaunchPlan plan = plan_launch(request, installation, environment);
  if (has_sets && step == SrunStep::mpi) {
    if (!report_and_decide(std::move(plan.diagnostics), request.options)) {
      return exit_refused;
    }
  } else if (!has_sets || !report_quietly(std::move(plan.diagnostics), step)) {
    plan.command = as_typed;
    std::erase_if(plan.settings, [](const Resolved& s) { return is_set(s.winner.source()); });
  }
  record_launch(request, plan, installation, environment, {.file = {}, .launch_log = true});
  execute(plan.command);
}

}  // namespace amca
