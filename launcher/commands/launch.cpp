// The commands that apply a plan: a launch, `amca exec` and `amca env`.
#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/output/shell.hpp"
#include "launcher/plan/plan.hpp"
#include "launcher/plan/record.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Nothing if the plan is refused.
std::optional<LaunchPlan> prepare(const Request& request, const Installation& installation,
                                  const Environment& environment) {
  LaunchPlan plan = plan_launch(request, installation, environment);
  if (!report_and_decide(std::move(plan.diagnostics), request.options)) {
    return std::nullopt;
  }
  if (!request.options.record.empty()) {
    write_record(request.options.record, {"Recorded by amca " AMCA_VERSION}, plan, installation);
  }
  return plan;
}

}  // namespace

int launch(const Request& request, const Environment& environment) {
  const Installation installation = installation_for(request, environment);
  const std::optional<LaunchPlan> plan = prepare(request, installation, environment);
  if (!plan) {
    return exit_refused;
  }
  if (request.options.dry_run) {
    print(shell_line(plan->changes, plan->command.argv) + "\n");
    return 0;
  }
  if (parse_log_level(request.options.log_level) == LogLevel::debug) {
    log_debug("running " + printable(plan->command.executable + ": " +
                                     shell_line(plan->changes, plan->command.argv)));
  }
  execute(plan->command);
}

int launch_command(Options&& options, const Environment& environment) {
  if (!options.rest.empty() && !options.after_dashes && !options.rest.front().starts_with('-') &&
      !is_launcher_name(options.rest.front())) {
    refuse_misplaced_command(options);
  }
  return launch(launch_request(std::move(options)), environment);
}

int exec_command(Options&& options, const Environment& environment) {
  if (options.rest.empty()) {
    throw Failure("nothing to run; try `amca exec -am SET -- COMMAND`");
  }
  if (options.rest.front().starts_with('-') && !options.after_dashes) {
    throw Failure("`amca exec` has no option " + quote(options.rest.front()));
  }
  return launch(exec_request(std::move(options)), environment);
}

int env_command(Options&& options, const Environment& environment) {
  const auto shell = parse_shell(options.shell.empty() ? "sh" : options.shell);
  if (!shell) {
    throw Failure("--shell must be sh, csh or fish, not " + quote(options.shell));
  }
  if (!options.rest.empty()) {
    throw Failure("`amca env` does not take " + quote(options.rest.front()) +
                  "; name sets with -am, and run commands with `amca exec`");
  }
  const Request request = exec_request(std::move(options));
  const Installation installation = installation_for(request, environment);
  const std::optional<LaunchPlan> plan = prepare(request, installation, environment);
  if (!plan) {
    return exit_refused;
  }
  print(shell_script(plan->changes, *shell));
  return 0;
}

}  // namespace amca
