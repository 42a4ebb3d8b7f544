#include "launcher/commands/commands.hpp"

#include <algorithm>

#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view settings_help = R"(
Settings (also taken from among mpirun's options):
  -am LIST              sets, separated by ':' or ','; the leftmost wins [AMCA_SETS]
  --tune LIST           the same, ranked above -am
  --mca NAME VALUE      one parameter; --omca, --prtemca and --pmixmca fix its project
  -x NAME[=VALUE]       one plain variable for every rank
  --launcher-env NAME=VALUE
                        one plain variable for mpirun itself, unless it is set already
)";

constexpr auto subcommands = std::to_array<Subcommand>({
    {"",
     launch_command,
     {"dry-run record strict no-check allow-missing translate-env version", true},
     R"(amca applies MCA parameter sets to Open MPI jobs: a setting either reaches every rank,
or amca says why not.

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
  amca compare --try NAME=VALUE -- COMMAND    find out which settings are really faster

A set is a file of `name = value` lines, found in $AMCA_PATH, $SYSCONFDIR/amca-param-sets, amca's
and Open MPI's own folders, and the current directory. See amca(1) and amca-param-set(5).
)"},
    {"exec",
     exec_command,
     {"dry-run record strict no-check allow-missing translate-env", true},
     R"(Usage: amca exec [OPTIONS] -- COMMAND...

Runs any command with the settings in its environment.

  amca exec -am ci -- ctest
  amca exec -am site -- sbatch job.sh
)"},
    {"env",
     env_command,
     {"shell record strict no-check allow-missing translate-env", true},
     R"help(Usage: amca env [OPTIONS]

Prints commands that put the settings into a shell's environment.

  eval "$(amca env -am site)"                 sh, bash, zsh
  eval "`amca env -am site --shell csh`"      csh, tcsh
  amca env -am site --shell fish | source     fish
)help"},
    {"explain",
     explain_command,
     {"json strict no-check allow-missing translate-env", true},
     R"(Usage: amca explain [OPTIONS] [LAUNCH...]

Shows what a launch would apply: each value with its level, its origin and what it overrode, and
the final command. Runs nothing.

  amca explain -am site:base
  amca explain -am site mpirun --map-by node -n 4 ./app
)"},
    {"check",
     check_command,
     {"json max-level from strict allow-missing", false, true},
     R"(Usage: amca check [OPTIONS] SET...

Checks each set against the installation. Exits with 1 on any error or warning.

  amca check site.conf presets/*.conf
  amca check --max-level tuner-all --from cluster-ompi_info.txt presets/*.conf
)"},
    {"list",
     list_command,
     {"json", false},
     R"(Usage: amca list [OPTIONS]

Lists the sets on the search path, and marks those that an earlier one hides.
)"},
    {"params",
     params_command,
     {"json level from", false},
     R"(Usage: amca params [OPTIONS] [PATTERN]

Shows the installation's parameters: those for users (levels 1 to 3), or those of any level whose
name or help has PATTERN in it. A PATTERN may have * and ? in it.

  amca params eager_limit
  amca params --level tuner-basic 'btl_tcp_*'
)"},
    {"info",
     info_command,
     {"json from", false},
     R"(Usage: amca info [OPTIONS]

Shows the versions, paths and components of Open MPI, PRRTE and PMIx.

  amca info
  amca info --from saved-pmix_info.txt
)"},
    {"compare",
     nullptr,
     {"try try-set metric higher seed timeout budget csv save json strict no-check allow-missing "
      "translate-env",
      true},
     R"(Usage: amca compare [OPTIONS] -- COMMAND...

Runs a command under several candidate settings in shuffled rounds, and names a winner only if it
beats the baseline on fresh runs.

  amca compare -am site --try btl_sm_eager_limit=4k --try btl_sm_eager_limit=16k \
      --metric 'latency ([0-9.]+)' --save best.conf -- mpirun -n 2 ./bench
)"},
});

}  // namespace

const Subcommand& find_subcommand(std::string_view word) {
  const auto* found = std::ranges::find(subcommands, word, &Subcommand::name);
  return found == subcommands.end() ? subcommands.front() : *found;
}

void refuse_misplaced_command(const Options& options) {
  const std::string& word = options.rest.front();
  std::vector<std::string_view> names;
  std::ranges::transform(std::span(subcommands).subspan(1), std::back_inserter(names),
                         &Subcommand::name);
  if (word == "help") {
    throw Failure("there is no command 'help'; try `amca --help`");
  }
  if (!find_subcommand(word).name.empty()) {
    throw Failure("the command " + quote(word) + " must come first: `amca " + word +
                  " [OPTIONS] ...`");
  }
  if (const std::string nearest = suggest(word, names); !nearest.empty()) {
    throw Failure(quote(word) + " is neither a command nor a launcher; did you mean `amca " +
                  nearest + "`?");
  }
}

int run_subcommand(const Subcommand& command, Action action, std::span<const std::string> words,
                   const Environment& environment) {
  Options options = parse_options(words, command.syntax);
  if (options.help) {
    print(std::string(command.help) + std::string(command.syntax.launches ? settings_help : "") +
          "\n" + describe_options(command.syntax));
    return 0;
  }
  if (options.version) {
    print("amca " AMCA_VERSION "\n");
    return 0;
  }
  const bool shows_notes = command.name == "check" || command.name == "explain";
  apply_environment(options, environment, shows_notes ? LogLevel::info : LogLevel::warn);
  return action(std::move(options), environment);
}

int guarded(const Environment& environment, const std::function<int()>& body) {
  configure_log(LogLevel::warn, environment);
  try {
    return body();
  } catch (const Failure& failure) {
    log_message(Severity::error, failure.what());
    return failure.status();
  } catch (const std::bad_alloc&) {
    log_message(Severity::error, "out of memory");
  } catch (const std::exception& error) {
    log_message(Severity::error, error.what());
  }
  return exit_refused;
}

}  // namespace amca
