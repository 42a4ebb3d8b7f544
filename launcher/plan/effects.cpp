#include "launcher/plan/effects.hpp"

#include <algorithm>
#include <unordered_set>

#include "launcher/plan/host_checks.hpp"
#include "paramsets/releases/library_variables.hpp"
#include "paramsets/resolve/algorithm_checks.hpp"
#include "paramsets/resolve/idle.hpp"
#include "paramsets/resolve/named_files.hpp"
#include "paramsets/resolve/near_misses.hpp"
#include "paramsets/resolve/wrong_forms.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// The exported variables that are meant for the job, although no setting names them.
std::vector<Entry> inherited_variables(std::span<const Resolved> settings,
                                       const Environment& environment) {
  std::unordered_set<std::string_view> named;
  for (const Resolved& setting : settings) {
    if (!setting.winner.is_parameter()) {
      named.insert(setting.winner.name);
    }
  }
  std::vector<Entry> variables;
  for (const auto& [name, value] : environment.starting_with("")) {
    if ((resembles_library_variable(name) || !after_wrong_prefix(name).empty()) &&
        !named.contains(name)) {
      const Setting written{Kind::variable,
                            std::nullopt,
                            std::string(name),
                            std::string(value),
                            {Source::environment, ""}};
      variables.push_back({written, 0, Project::ompi, written.name, written.value});
    }
  }
  return variables;
}

// The plain variables that settings name, with the values that the ranks will have.
std::vector<Entry> named_variables(std::span<const Resolved> settings, const Environment* caller) {
  std::vector<Entry> variables;
  for (const Resolved& setting : settings) {
    if (!setting.winner.is_parameter()) {
      Entry& variable = variables.emplace_back(setting.winner);
      if (variable.written.kind == Kind::forwarded && caller != nullptr) {
        variable.value = caller->get(variable.name);
      }
    }
  }
  return variables;
}

JobShape shape_of(const MpirunLine& line, Spread spread) {
  JobShape shape{spread, line.ranks()};
  for (const AppContext& context : line.contexts) {
    for (const MpirunOption& option : context.options) {
      shape.options.push_back(option.name);
    }
  }
  return shape;
}

// Where a rank will look for the file; nothing if that is not known.
std::optional<std::string> path_in_rank(const std::string& name, const Job& job,
                                        const Environment& environment) {
  if (name.starts_with("~/")) {
    return environment.get("HOME") + name.substr(1);
  }
  const bool moves = std::ranges::any_of(job.shape().options, [](std::string_view option) {
    return has_word("wd wdir preload-files preload-binary s set-cwd-to-session-dir", option);
  });
  return moves && !name.starts_with('/') ? std::nullopt : std::optional(name);
}

void check_parameter(Entry& entry, const Job& job, const Hosts& hosts,
                     const Environment& environment, Diagnostics& diagnostics) {
  check_gates(entry, job, diagnostics);
  if (entry.effect == Effect::idle) {
    return;
  }
  check_forced_algorithm(entry, diagnostics);
  if (names_rules_file(entry)) {
    if (const auto path = path_in_rank(entry.value, job, environment)) {
      check_rules_file(entry, *path, job, diagnostics);
    }
  }
  if (hosts.only_this_one) {
    check_interfaces(entry, job, diagnostics);
  }
}

void check_variable(Entry& entry, const Job& job, Diagnostics& diagnostics) {
  if (!resembles_library_variable(entry.name) || !after_wrong_prefix(entry.name).empty()) {
    check_variable_form(entry, job, diagnostics);
    return;
  }
  check_library_variable(entry, job.catalog(), diagnostics);
  if (entry.effect != Effect::idle && !describes_installation(entry.name)) {
    check_gates(entry, job, diagnostics);
  }
}

// A launch is not to blame for these lines, but `amca check` on the file itself must fail.
void check_own_files(const Request& request, const Catalog& catalog, LaunchPlan& plan) {
  for (Resolved& setting : plan.settings) {
    Entry& entry = setting.winner;
    if (auto fault =
            is_ompi_file(entry.source()) ? check_own_file_line(entry, catalog) : std::nullopt) {
      const auto file = request.sets_only ? file_status(entry.written.origin.file) : std::nullopt;
      fault->severity =
          file && plan.sets_read.contains(file_id(*file)) ? Severity::warning : Severity::note;
      plan.diagnostics.push_back(std::move(*fault));
    }
  }
}

}  // namespace

void check_effects(const Request& request, const MpirunLine& line, const Gathered& gathered,
                   const Catalog& catalog, const Environment& environment, LaunchPlan& plan) {
  check_own_files(request, catalog, plan);
  std::vector<Entry> variables =
      named_variables(plan.settings, request.sets_only ? nullptr : &environment);
  const std::size_t named = variables.size();
  if (!request.sets_only) {
    std::ranges::move(inherited_variables(plan.settings, environment),
                      std::back_inserter(variables));
  }
  const Hosts hosts = find_hosts(request, line, plan.settings, catalog, environment);
  const Job job(plan.settings, variables, catalog, shape_of(line, hosts.spread));

  for (Entry& variable : variables) {
    check_variable(variable, job, plan.diagnostics);
  }
  auto variable = variables.begin();
  for (Resolved& setting : plan.settings) {
    Entry& entry = setting.enforced ? *setting.enforced : setting.winner;
    if (!entry.is_parameter()) {
      setting.winner.effect = variable++->effect;
    } else if (entry.effect == Effect::applied && entry.spelling != Spelling::copy) {
      check_parameter(entry, job, hosts, environment, plan.diagnostics);
    }
  }
  for (const Setting& list : gathered.env_lists) {
    check_env_list(list, job, plan.diagnostics);
  }
  if (!hosts.reached_by_ssh.empty()) {
    check_left_behind(std::span(variables).subspan(named), hosts.reached_by_ssh, job,
                      plan.diagnostics);
  }
  check_threads(request, line, job, plan.diagnostics);
}

}  // namespace amca
