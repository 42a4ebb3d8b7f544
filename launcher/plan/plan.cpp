#include "launcher/plan/plan.hpp"

#include <algorithm>

#include "launcher/command_line/app_file.hpp"
#include "launcher/command_line/setting_words.hpp"
#include "launcher/dialects/dialects.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/log.hpp"
#include "launcher/placement/old_options.hpp"
#include "launcher/placement/outranked.hpp"
#include "launcher/placement/placement.hpp"
#include "launcher/placement/slots.hpp"
#include "launcher/plan/effects.hpp"
#include "launcher/sources/slurm_variables.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/resolve/resolve.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

void locate_program(const Request& request, const Installation& installation,
                    const Environment& environment, LaunchPlan& plan) {
  plan.command.argv = request.command;
  if (plan.command.argv.empty() || request.sets_only) {
    return;
  }
  std::string& name = plan.command.argv.front();
  if (request.dialect != Dialect::mpirun) {
    const auto program = find_program(name, environment, [&](const Program& found) {
      // A link to amca would apply the settings, and log the launch, a second time.
      return request.dialect != Dialect::srun || name != base_name(name) || !is_this_program(found);
    });
    if (!program) {
      fail_to_find(name, environment);
    }
    plan.command.executable = program->path;
    return;
  }
  if (installation.kind == LauncherKind::absent) {
    fail_to_find(name, environment);
  }
  plan.command.executable = installation.launcher;
  // mpirun takes the folder in its argv[0] for --prefix, and that of a link to amca is none.
  if (name != base_name(name)) {
    name = installation.launcher;
  }
}

// Where amca stands in for mpirun, nothing marks where amca's options end, so a misplaced one is
// easy to type.
void check_for_misplaced_words(MpirunLine& line, const std::vector<std::string>& own_names) {
  const AppContext& first = line.contexts.front();
  for (const MpirunOption& option : first.options) {
    const auto word = parse_option_word(option.words.front());
    if (!word || !option.name.empty()) {
      continue;
    }
    if (std::ranges::find(own_names, word->name) != own_names.end()) {
      throw Failure(quote(option.words.front()) + " is amca's; put it before mpirun's options");
    }
    if (const std::string own = suggest(word->name, own_names); !own.empty()) {
      line.diagnostics.push_back({.severity = Severity::warning,
                                  .message = quote(option.words.front()) + " is left to mpirun",
                                  .suggestion = "--" + own});
    }
  }
  if (!first.options.empty() && !first.program.empty() &&
      is_packaged_launcher(first.program.front())) {
    throw Failure(quote(first.options.front().words.front()) + " is not an option of amca; " +
                  "the launcher's own options go after " + quote(first.program.front()));
  }
}

MpirunLine read_mpirun_line(const Request& request, const Release& release) {
  if (request.dialect != Dialect::mpirun) {
    return {};
  }
  MpirunLine line =
      parse_mpirun_line(std::span(request.command).subspan(1), release,
                        request.standing_in ? Source::amca_option : Source::launcher_option);
  if (request.standing_in) {
    check_for_misplaced_words(line, request.options.names);
  }
  read_app_file(line, release);
  return line;
}

bool is_empty(const Directives& directives) {
  return directives.sets.empty() && directives.settings.empty();
}

// Another MPI's launcher, and `mpirun --version`, get the command exactly as it was typed.
bool passes_untouched(const Request& request, const MpirunLine& line,
                      const Installation& installation, const Environment& environment) {
  if (request.dialect != Dialect::mpirun || request.sets_only) {
    return false;
  }
  if (line.find(Role::query) != nullptr && is_empty(line.directives)) {
    return true;
  }
  if (installation.kind != LauncherKind::other_mpi) {
    return false;
  }
  if (!is_empty(request.options.directives) || !is_empty(line.directives) ||
      !environment.get("AMCA_SETS").empty()) {
    throw Failure(why_unknown(installation, Project::ompi) +
                  ", so sets and MCA parameters would do nothing");
  }
  return true;
}

// PMIx is left out: many builds have no pmix_info, and that must not fail every strict launch.
void warn_if_unchecked(const Installation& installation, LaunchPlan& plan) {
  for (const Project project : {Project::ompi, Project::prte}) {
    const bool concerned = std::ranges::any_of(plan.settings, [&](const Resolved& setting) {
      const Entry& entry = setting.winner;
      return setting.is_delivered() && entry.is_parameter() && entry.project == project;
    });
    if (concerned && !installation.catalog.covers(project)) {
      plan.diagnostics.push_back({Severity::warning, "cannot check the parameters: " +
                                                         why_unknown(installation, project)});
      return;
    }
  }
}

void drop_unset_variables(std::vector<Export>& exports, const Environment& environment,
                          Diagnostics& diagnostics) {
  std::erase_if(exports, [&](const Export& item) {
    const bool unset = !item.value && !environment.find(item.name);
    if (unset && !is_ompi_file(item.entry().source())) {
      diagnostics.push_back(diagnose(Severity::warning, item.entry().written,
                                     quote(item.name) + " is not set, so it cannot be forwarded"));
    }
    return unset;
  });
}

void hand_over(const Request& request, MpirunLine line, const Gathered& gathered,
               const Traits& traits, const Environment& environment, LaunchPlan& plan) {
  keep_slurms_arguments(plan.settings, environment);
  Handover handover{request, environment, gathered, traits, exports_of(plan.settings)};
  if (!request.sets_only) {
    drop_unset_variables(handover.exports, environment, plan.diagnostics);
  }
  plan.changes = removals(plan.settings, gathered);
  switch (request.dialect) {
    case Dialect::mpirun:
      hand_to_mpirun(handover, std::move(line), plan);
      break;
    case Dialect::srun:
      hand_to_srun(handover, plan);
      break;
    case Dialect::environment:
      hand_to_environment(handover, plan);
  }
  std::erase_if(plan.changes, [&](const auto& change) {
    return !change.second && !environment.find(change.first);
  });
}

}  // namespace

LaunchPlan plan_launch(const Request& request, const Installation& installation,
                       const Environment& environment) {
  const Catalog& catalog = installation.catalog;
  const Traits& traits = traits_of(catalog.release());
  LaunchPlan plan;
  MpirunLine line = read_mpirun_line(request, catalog.release());
  plan.mpirun_line = line;
  locate_program(request, installation, environment, plan);
  if (passes_untouched(request, line, installation, environment)) {
    plan.command.environment = environment.entries_after({});
    return plan;
  }
  update_placement_options(line, catalog.release());
  plan.diagnostics = line.diagnostics;
  if (is_newer_than_tables(catalog.release())) {
    plan.diagnostics.push_back(
        {Severity::note,
         "this Open MPI or its PRRTE is newer than amca's tables, so amca may miss a rename"});
  }
  if (const std::string& other = request.options.launcher;
      request.dialect == Dialect::mpirun && !request.sets_only && !other.empty() &&
      other != request.command.front() && other != environment.get("AMCA_LAUNCHER")) {
    plan.diagnostics.push_back(
        {Severity::warning,
         "--launcher is not used, since the command names " + quote(request.command.front())});
  }

  Gathered gathered = gather(request, line, catalog, environment, plan.diagnostics);
  plan.sets_read = gathered.sets_read;
  plan.read_a_pipe = gathered.read_a_pipe;
  if (gathered.over_a_limit) {
    return plan;
  }

  const ResolveOptions options{
      .check = !request.options.no_check,
      .translate_inherited = request.options.translate_env,
      // mpirun's parameters mean nothing to srun, under any name.
      .slots =
          [&] {
            return request.dialect == Dialect::srun ? Slots::enough : slots_for(line, environment);
          },
      .objection = [&](const Entry& entry) { return outranked_by_option(entry, line, traits); }};
  plan.settings = resolve(std::move(gathered.settings), catalog, options, plan.diagnostics);
  if (traits.binding_must_fit_mapping && request.dialect != Dialect::srun) {
    fit_mapping_to_binding(plan.settings, line, plan.diagnostics);
  }
  if (traits.fill_needs_mapping_by_object && request.dialect != Dialect::srun) {
    fit_ranking_to_mapping(plan.settings, line);
  }
  if (!request.options.no_check) {
    warn_if_unchecked(installation, plan);
    check_effects(request, line, gathered, catalog, environment, plan);
  }

  hand_over(request, std::move(line), gathered, traits, environment, plan);
  plan.command.environment = environment.entries_after(plan.changes);
  if (const auto limit = exceeded_exec_limit(plan.command)) {
    plan.diagnostics.push_back({Severity::error, *limit});
  }
  lower_errors_to_warnings(plan.diagnostics);
  return plan;
}

bool is_refused(const Diagnostics& diagnostics, const Options& options) {
  return any_at_least(diagnostics, options.strict ? Severity::warning : Severity::error);
}

bool report_and_decide(Diagnostics diagnostics, const Options& options) {
  const bool refused = is_refused(diagnostics, options);
  const bool for_warnings = refused && !any_at_least(diagnostics, Severity::error);
  if (for_warnings && !is_logged(LogLevel::warn)) {
    for (Diagnostic& diagnostic : diagnostics) {
      diagnostic.severity =
          diagnostic.severity == Severity::warning ? Severity::error : diagnostic.severity;
    }
  }
  log_diagnostics(std::move(diagnostics));
  if (for_warnings) {
    log_message(Severity::error, "stopped by warnings under --strict");
  }
  return !refused;
}

}  // namespace amca
