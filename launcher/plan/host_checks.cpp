#include "launcher/plan/host_checks.hpp"

#include <algorithm>
#include <map>

#include "launcher/plan/network.hpp"
#include "paramsets/releases/library_variables.hpp"
#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool forwards_whole_environment(const Job& job) {
  const auto parameter = job.value("prte_fwd_environment");
  return (parameter && !is_off(parameter->text)) ||
         std::ranges::any_of(job.shape().options, [](std::string_view option) {
           return has_word("fwd-environment runtime-options rtos", option);
         });
}

// The option's argument where there is one, or else the parameter's value.
std::string policy_in_force(const MpirunLine& line, Role role, const Rename& parameter,
                            const Job& job) {
  if (const MpirunOption* option = line.find(role)) {
    return lower(option->words.size() > 1 || option->words.front().find('=') != std::string::npos
                     ? option->argument()
                     : option->name.substr(option->name.rfind('-') + 1));
  }
  const std::string_view name = parameter.name_in(job.catalog().release());
  const auto value = job.gives(name) ? job.value(name) : std::nullopt;
  return value ? lower(value->text) : "";
}

// Nothing where ranks are unbound, or bound to something whose size only their host knows.
std::optional<int> cores_of_a_rank(const MpirunLine& line, const Job& job) {
  const std::string mapping = policy_in_force(line, Role::mapping, mapping_policy, job);
  const std::string binding =
      policy_object(policy_in_force(line, Role::binding, binding_policy, job));
  if (!binding.empty() && !has_word("core hwthread", binding)) {
    return std::nullopt;
  }
  if (const std::size_t pe = mapping.find(":pe="); pe != std::string::npos) {
    const std::string_view count = std::string_view(mapping).substr(pe + 4);
    return to_int(count.substr(0, count.find_first_of(":,")));
  }
  if (const MpirunOption* option = line.find(Role::cpus_per_rank)) {
    return to_int(option->argument());
  }
  if (job.gives("rmaps_base_cpus_per_proc")) {
    return std::nullopt;
  }
  const int ranks = job.shape().ranks;
  const bool by_default =
      policy_object(mapping) == "core" || (mapping.empty() && ranks > 0 && ranks <= 2);
  return !binding.empty() || by_default ? std::optional(1) : std::nullopt;
}

}  // namespace

void check_interfaces(const Entry& entry, const Job& job, Diagnostics& diagnostics) {
  const bool of_btl = entry.name == "btl_tcp_if_include";
  if ((!of_btl && !has_word("oob_tcp_if_include prte_if_include", entry.name)) ||
      (of_btl && job.leaves_out("btl", "tcp") == true)) {
    return;
  }
  std::vector<std::string_view> items = split(entry.value, ",");
  items.resize(std::min(items.size(), limits::printed_diagnostics));
  const auto missing = std::ranges::find_if_not(items, has_interface);
  // One unknown name disables the TCP BTL, while an unknown subnet or an unknown name for the
  // runtime is passed over if another item fits.
  const bool disables =
      of_btl && missing != items.end() && missing->find('/') == std::string_view::npos;
  if (missing == items.end() || (!disables && std::ranges::any_of(items, has_interface))) {
    return;
  }
  const bool has_shared_memory = job.leaves_out("btl", "vader") != true;
  const std::string_view result = !of_btl             ? "mpirun may not start"
                                  : has_shared_memory ? "the job can use only shared memory"
                                                      : "ranks may not reach each other";
  diagnostics.push_back(diagnose(
      is_ompi_file(entry.source()) ? Severity::note : Severity::warning, entry.written,
      concat({quote(entry.written.name), " names ", quote(*missing), ", which this host lacks, so ",
              result, "; name one that 'ip address' shows"})));
}

void check_left_behind(std::span<const Entry> inherited, const std::string& host, const Job& job,
                       Diagnostics& diagnostics) {
  if (forwards_whole_environment(job)) {
    return;
  }
  std::map<Severity, std::vector<std::string_view>> left;
  for (const Entry& variable : inherited) {
    const std::string& name = variable.name;
    if (variable.effect != Effect::idle && is_library_variable(name) &&
        !describes_installation(name)) {
      const bool harmless =
          may_differ_between_hosts(name) || pmix_may_forward(name, job.catalog().release());
      left[harmless ? Severity::note : Severity::warning].push_back(name);
    }
  }
  for (auto& [severity, names] : left) {
    names.resize(std::min(names.size(), limits::printed_diagnostics));
    diagnostics.push_back({.severity = severity,
                           .message = "mpirun does not send exported variables to " + quote(host) +
                                      " by itself; to give them to every rank, add -x " +
                                      printable(join(names, " -x ")),
                           .name = std::string(names.front())});
  }
}

void check_threads(const Request& request, const MpirunLine& line, const Job& job,
                   Diagnostics& diagnostics) {
  const auto threads = job.gives("OMP_NUM_THREADS") ? job.value("OMP_NUM_THREADS") : std::nullopt;
  const std::string number(threads ? threads->text.substr(0, threads->text.find(',')) : "");
  const int count = to_int(number).value_or(0);
  if (count < 2 || request.sets_only || request.dialect == Dialect::environment) {
    return;
  }
  const bool by_srun = request.dialect == Dialect::srun;
  const auto cores =
      by_srun ? to_int(srun_option(request, "cpus-per-task")) : cores_of_a_rank(line, job);
  if (cores && count > *cores) {
    diagnostics.push_back(
        diagnose(Severity::note, threads->entry->written,
                 "OMP_NUM_THREADS is " + number + ", but each rank gets " +
                     (*cores == 1 ? "one core" : std::to_string(*cores) + " cores") + "; use " +
                     (by_srun ? "'-c " + number + "'"
                              : "'--map-by slot:pe=" + number + "' or '--bind-to none'")));
  }
}

}  // namespace amca
