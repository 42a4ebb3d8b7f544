#include <algorithm>
#include <utility>

#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/json.hpp"
#include "launcher/plan/plan.hpp"
#include "paramsets/catalog/levels.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view check_help = R"(Usage: amca check [OPTIONS] SET...

Checks each set against the installation. Exits with 1 on any error or warning.

  amca check site.conf presets/*.conf
  amca check --max-level tuner-all --from cluster-ompi_info.txt presets/*.conf
)";

void warn_above_level(const LaunchPlan& plan, const Catalog& catalog, int most,
                      Diagnostics& diagnostics) {
  for (const Resolved& setting : plan.settings) {
    const Entry& entry = setting.winner;
    const Parameter* parameter = is_set(entry.source()) && entry.is_parameter()
                                     ? catalog.find(entry.project, entry.name)
                                     : nullptr;
    if (const int level = parameter != nullptr ? parameter->level.value_or(0) : 0; level > most) {
      diagnostics.push_back(diagnose(Severity::warning, entry.written,
                                     quote(entry.written.name) + " is of level " +
                                         std::to_string(level) + " (" + level_name(level) +
                                         "), above --max-level " + std::to_string(most)));
    }
  }
}

// Plans the set of `request` without its [env] sections, and then with each of them in turn.
void check_each_section(Request request, const Installation& installation,
                        const Environment& environment, int most, Diagnostics& diagnostics) {
  SectionSurvey survey;
  survey.pending.emplace();
  request.survey = &survey;
  while (!survey.pending.empty()) {
    survey.assumed = survey.pending.extract(survey.pending.begin()).value();
    LaunchPlan plan = plan_launch(request, installation, environment);
    std::ranges::move(plan.diagnostics, std::back_inserter(diagnostics));
    warn_above_level(plan, installation.catalog, most, diagnostics);
    if (survey.seen.size() > limits::checked_sections) {
      diagnostics.push_back({Severity::error, "cannot check more than " +
                                                  std::to_string(limits::checked_sections) +
                                                  " [env] sections in one set"});
      return;
    }
    if (plan.read_a_pipe && !survey.pending.empty()) {
      diagnostics.push_back({Severity::warning,
                             "a pipe can be read only once, so only the syntax of the [env] "
                             "sections is checked; save the set in a file"});
      return;
    }
  }
}

}  // namespace

// Each set is planned as a launch of its own, so that the checks are exactly a launch's.
int check_command(Words words, const Environment& environment) {
  bool json = false;
  std::vector<fs::path> from;
  Level most{last_level};
  po::options_description own;
  add_level_option(own, "max-level", "level", most, "warn about parameters above this level");
  add_from_option(own, from);
  add_json_option(own, json);
  auto options =
      parse_options(words, {check_help, Operands::sets, LogLevel::info}, own, environment);
  if (!options) {
    return 0;
  }
  if (options->rest.empty()) {
    throw Failure("nothing to check; name one or more sets");
  }
  const Installation installation = installation_to_inspect(*options, from, environment);
  const std::vector<std::string> names = std::exchange(options->rest, {});
  Request request{std::move(*options), Dialect::mpirun, {"mpirun"}};
  request.sets_only = true;

  Diagnostics diagnostics;
  for (const std::string& name : names) {
    // As with any linter, the name of a file here means that file.
    const auto status = file_status(name);
    const bool local = status && S_ISREG(status->st_mode) && name == base_name(name) &&
                       (status->st_mode & S_IXUSR) == 0;
    request.options.directives.sets = {{name, local, {Source::amca_option, ""}}};
    check_each_section(request, installation, environment, most.number, diagnostics);
  }
  drop_repeats(diagnostics);

  const bool clean = !any_at_least(diagnostics, Severity::warning);
  if (json) {
    print_json({{"diagnostics", diagnostics_json(diagnostics)}});
  } else {
    log_diagnostics(std::move(diagnostics));
  }
  return clean ? 0 : 1;
}

}  // namespace amca
