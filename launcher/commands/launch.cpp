// The commands that apply a plan: a launch, `amca exec` and `amca env`.
#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/output/shell.hpp"
#include "launcher/plan/plan.hpp"
#include "launcher/records/record.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view launch_help =
    R"(amca applies MCA parameter sets to Open MPI jobs: a setting either reaches every rank and can
take effect there, or amca says why not.

  amca -am site mpirun -n 4 ./app             prefix an mpirun command
  amca -am site:base --mca btl self,sm -n 4 ./app     or stand in for mpirun
  amca -am site srun -N 2 ./app               prefix Slurm's launcher
  amca -am site --dry-run -n 4 ./app          print the launch, and run nothing

Commands (each has its own --help):
  amca exec -am ci -- ctest                   run any command with the settings
  amca env -am ci                             lines for a shell to evaluate
  amca explain -am site                       each value, its origin and what it overrode
  amca check site.conf                        find faults in sets
  amca list                                   the sets on the search path
  amca params eager                           look up the installation's parameters
  amca info                                   its versions and components
  amca diff old.conf new.conf                 compare sets, records or installations
  amca verify -am site mpirun -H h1,h2        what every rank really has and uses
  amca compare --try NAME=VALUE -- COMMAND    find out which settings are really faster
  amca tune --save SET -- mpirun -n 64        find the fastest collective algorithms

A set is a file of `name = value` lines, found in $AMCA_PATH, $SYSCONFDIR/amca-param-sets, amca's
and Open MPI's own folders, and the current directory. See amca(1) and amca-param-set(5).
)";

constexpr std::string_view exec_help = R"(Usage: amca exec [OPTIONS] -- COMMAND...

Runs any command with the settings in its environment.

  amca exec -am ci -- ctest
  amca exec -am site -- sbatch job.sh
)";

constexpr std::string_view env_help = R"help(Usage: amca env [OPTIONS]

Prints commands that put the settings into a shell's environment.

  eval "$(amca env -am site)"                 sh, bash, zsh
  eval "`amca env -am site --shell csh`"      csh, tcsh
  amca env -am site --shell fish | source     fish
)help";

struct LaunchOptions {
  fs::path record;
  bool dry_run = false;
};

po::options_description describe(LaunchOptions& launch, bool with_dry_run) {
  po::options_description own;
  if (with_dry_run) {
    own.add_options()("dry-run", po::bool_switch(&launch.dry_run),
                      "print the launch as a shell line, and run nothing");
  }
  own.add_options()("record", po::value(&launch.record)->value_name("FILE"),
                    "also write what was applied, as one flat set");
  return own;
}

// Nothing if the plan is refused.
std::optional<LaunchPlan> prepare(const Request& request, const LaunchOptions& own,
                                  const Environment& environment) {
  const Installation installation = installation_for(request, environment);
  LaunchPlan plan = plan_launch(request, installation, environment);
  if (!report_and_decide(std::move(plan.diagnostics), request.options)) {
    return std::nullopt;
  }
  record_launch(request, plan, installation, environment, {own.record, !own.dry_run});
  return plan;
}

// Becomes the requested command, or gives the exit status of a refusal or a dry run.
int launch(const Request& request, const LaunchOptions& own, const Environment& environment) {
  const std::optional<LaunchPlan> plan = prepare(request, own, environment);
  if (!plan) {
    return exit_refused;
  }
  if (own.dry_run) {
    print(shell_line(plan->changes, plan->command.argv) + "\n");
    return 0;
  }
  if (is_logged(LogLevel::debug)) {
    log_debug("running " + printable(plan->command.executable + ": " +
                                     shell_line(plan->changes, plan->command.argv)));
  }
  execute(plan->command);
}

}  // namespace

int launch_command(Words words, const Environment& environment) {
  LaunchOptions own;
  bool version = false;
  po::options_description description = describe(own, true);
  description.add_options()("version", po::bool_switch(&version), "show amca's version");
  auto options = parse_options(words, {launch_help, Operands::launch}, description, environment);
  if (!options || version) {
    print(options ? "amca " AMCA_VERSION "\n" : "");
    return 0;
  }
  if (const auto& rest = options->rest; !rest.empty() && !options->after_dashes &&
                                        !rest.front().starts_with('-') &&
                                        !is_launcher_name(rest.front())) {
    refuse_misplaced_command(rest.front());
  }
  return launch(launch_request(std::move(*options)), own, environment);
}

int link_command(Words argv, const Environment& environment) {
  Request request{options_from(environment), Dialect::mpirun, {argv.begin(), argv.end()}};
  if (!request.options.launcher.empty()) {
    request.command.front() = request.options.launcher;
  }
  return launch(request, {}, environment);
}

int exec_command(Words words, const Environment& environment) {
  LaunchOptions own;
  auto options =
      parse_options(words, {exec_help, Operands::launch}, describe(own, true), environment);
  if (!options) {
    return 0;
  }
  if (options->rest.empty()) {
    throw Failure("nothing to run; try `amca exec -am SET -- COMMAND`");
  }
  if (options->rest.front().starts_with('-') && !options->after_dashes) {
    throw Failure("`amca exec` has no option " + quote(options->rest.front()));
  }
  return launch(exec_request(std::move(*options)), own, environment);
}

int env_command(Words words, const Environment& environment) {
  LaunchOptions own{.record = {}, .dry_run = true};  // it launches nothing, so nothing is logged
  Shell shell = Shell::sh;
  po::options_description description = describe(own, false);
  description.add_options()("shell", po::value(&shell)->value_name("sh|csh|fish"),
                            "the shell to write for (default: sh)");
  auto options = parse_options(words, {env_help, Operands::launch}, description, environment);
  if (!options) {
    return 0;
  }
  if (!options->rest.empty()) {
    throw Failure("`amca env` does not take " + quote(options->rest.front()) +
                  "; name sets with -am, and run commands with `amca exec`");
  }
  const std::optional<LaunchPlan> plan =
      prepare(exec_request(std::move(*options)), own, environment);
  if (!plan) {
    return exit_refused;
  }
  print(shell_script(plan->changes, shell));
  return 0;
}

}  // namespace amca
