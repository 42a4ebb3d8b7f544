#include "launcher/records/run_facts.hpp"

#include <spdlog/fmt/chrono.h>
#include <sys/utsname.h>

#include <algorithm>
#include <boost/filesystem/operations.hpp>
#include <ctime>
#include <set>

#include "launcher/output/shell.hpp"
#include "launcher/placement/host_lists.hpp"
#include "launcher/sources/export_list.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

struct BatchSystem {
  std::string_view job_id;
  std::string_view host_list;
  std::string_view host_file;
};

// By their variables: Slurm, PBS, LSF and Grid Engine.
constexpr auto batch_systems = std::to_array<BatchSystem>({
    {"SLURM_JOB_ID", "SLURM_JOB_NODELIST", ""},
    {"PBS_JOBID", "", "PBS_NODEFILE"},
    {"LSB_JOBID", "", "LSB_DJOB_HOSTFILE"},
    {"JOB_ID", "", "PE_HOSTFILE"},
});

constexpr auto fact_names = std::to_array<std::string_view>(
    {"command", "launcher", "date", "job", "hosts", "launch_host", "directory"});

// PBS repeats a host for each of its slots.
std::string host_names_in(const std::string& path) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const HostSlots& host : hosts_in_file(path).value_or(std::vector<HostSlots>())) {
    if (seen.insert(host.name).second) {
      names.push_back(host.name);
    }
  }
  return names.empty() ? "those in " + path : join(names, ",");
}

std::vector<std::string> hosts_on_command_line(const Request& request, const MpirunLine& line,
                                               const Environment& environment) {
  std::vector<std::string> lists;
  for (const AppContext& context : line.contexts) {
    for (const MpirunOption& option : context.options) {
      if (option.role == Role::hosts || option.role == Role::hostfile) {
        lists.push_back(option.role == Role::hosts ? option.argument()
                                                   : host_names_in(option.argument()));
      }
    }
  }
  if (request.dialect == Dialect::srun) {
    for (const auto& component : parse_srun_line(request.command, environment).components) {
      if (const auto list = component.options.find("nodelist"); list != component.options.end()) {
        lists.emplace_back(list->second);
      }
    }
  }
  return lists;
}

std::string hosts_of(const Request& request, const LaunchPlan& plan,
                     const Environment& environment) {
  if (const auto lists = hosts_on_command_line(request, plan.mpirun_line, environment);
      !lists.empty()) {
    return join(lists, ",");
  }
  for (const BatchSystem& system : batch_systems) {
    if (const auto list = environment.find(system.host_list)) {
      return std::string(*list);
    }
    if (environment.find(system.host_file)) {
      return host_names_in(environment.get(system.host_file));
    }
  }
  for (const Resolved& setting : plan.settings) {
    if (setting.is_delivered() && setting.winner.name.ends_with("rte_default_hostfile")) {
      return host_names_in(setting.winner.value);
    }
  }
  // Only an mpirun is sure to start the job here. Slurm has yet to choose.
  return request.dialect == Dialect::mpirun ? this_host() : "";
}

}  // namespace

RunFacts launcher_facts(const LaunchPlan& plan, const Installation& installation) {
  const std::string version = installation.catalog.version().text();
  return {{"command", shell_line({}, plan.command.argv)},
          {"launcher", installation.launcher + ", Open MPI " +
                           (version.empty() ? "of unknown version" : version)}};
}

RunFacts run_facts(const Request& request, const LaunchPlan& plan, const Installation& installation,
                   const Environment& environment) {
  RunFacts facts = launcher_facts(plan, installation);
  boost::system::error_code no_directory;
  const RunFacts more = {
      {"date", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))},
      {"job", job_id(environment)},
      {"hosts", hosts_of(request, plan, environment)},
      {"launch_host", this_host()},
      {"directory", fs::current_path(no_directory).string()}};
  std::ranges::copy_if(more, std::back_inserter(facts),
                       [](const RunFact& fact) { return !fact.value.empty(); });
  return facts;
}

RunFacts read_run_facts(std::string_view text) {
  RunFacts facts;
  for (const std::string_view line : split_lines(text)) {
    if (!line.starts_with('#')) {
      break;
    }
    const std::size_t colon = line.find(": ");
    const std::string_view name = trim(line.substr(1, colon - 1));
    if (colon != std::string_view::npos && std::ranges::count(fact_names, name) > 0) {
      facts.push_back({std::string(name), std::string(line.substr(colon + 2))});
    }
  }
  return fact_named(facts, "launcher").empty() ? RunFacts() : facts;
}

std::string fact_named(const RunFacts& facts, std::string_view name) {
  const auto found = std::ranges::find(facts, name, &RunFact::name);
  return found == facts.end() ? "" : found->value;
}

bool is_whole_run(const RunFacts& facts, const Version& version) {
  return !fact_named(facts, "date").empty() &&
         fact_named(facts, "launcher").ends_with("Open MPI " + version.text());
}

std::string job_id(const Environment& environment) {
  for (const BatchSystem& system : batch_systems) {
    if (const auto id = environment.find(system.job_id)) {
      return std::string(*id);
    }
  }
  return "";
}

std::string this_host() {
  utsname system{};
  uname(&system);
  return static_cast<const char*>(system.nodename);
}

}  // namespace amca
