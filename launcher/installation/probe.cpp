#include "launcher/installation/probe.hpp"

#include <algorithm>
#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>

#include "launcher/output/log.hpp"
#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/catalog/release_of.hpp"
#include "paramsets/model/version.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr auto npos = std::string::npos;
constexpr std::string_view no_home = "/nonexistent-home";

struct InfoTool {
  Project project;
  std::string_view name;
  std::string_view arguments;
};

constexpr auto info_tools = std::to_array<InfoTool>({
    {Project::ompi, "ompi_info", "--all --parsable --internal"},
    {Project::prte, "prte_info", "--all"},
    {Project::pmix, "pmix_info", "--all --parsable"},
});

// The cache is shared, so neither the caller's settings nor the site's may colour the answers.
EnvironmentEntries neutral_environment(const Environment& environment) {
  EnvironmentChanges changes;
  for (const Project project : all_projects) {
    for (const auto& variable : environment.starting_with(variable_prefix(project))) {
      changes[std::string(variable.name)] = std::nullopt;
    }
  }
  changes["OMPI_MCA_mca_base_param_files"] = "/dev/null";
  changes["HOME"] = no_home;
  changes["LC_ALL"] = "C";
  changes[std::string(probe_variable)] = "1";
  return environment.entries_after(changes);
}

// Debian's mpirun is a chain of links, and a site's may be a script beside the tools.
fs::path tools_folder(const fs::path& launcher) {
  boost::system::error_code error;
  const fs::path real = fs::canonical(launcher, error).parent_path();
  return !error && file_status(real / "ompi_info") ? real : launcher.parent_path();
}

void identify(const Outcome& answer, Probe& probe) {
  const std::string& text = answer.output;
  if (text.starts_with(probe_variable)) {
    probe.kind = LauncherKind::amca;
    return;
  }
  for (const std::string_view mark : {"(Open MPI) ", "(OpenRTE) ", "(PRRTE) "}) {
    if (const std::size_t at = text.find(mark); at != npos) {
      probe.kind = LauncherKind::open_mpi;
      probe.inventory.find_or_add(mark == "(PRRTE) " ? Project::prte : Project::ompi).version =
          parse_version(std::string_view(text).substr(at + mark.size())).text();
      return;
    }
  }
  for (const std::string_view mark :
       {"HYDRA", "MPICH", "Intel(R) MPI", "MVAPICH", "PALS", "slurm "}) {
    if (text.find(mark) != npos) {
      probe.kind = LauncherKind::other_mpi;
      probe.problem = trim(split_lines(text).front());
      return;
    }
  }
}

// /usr/bin may also hold the tools of a PRRTE or a PMIx that this Open MPI does not use.
bool belongs(Project project, const Inventory& inventory) {
  const ProjectInfo* ompi = inventory.find(Project::ompi);
  if (project == Project::ompi || ompi == nullptr || traits_of(release_of(inventory)).has_prrte) {
    return project == Project::ompi || !inventory.projects.empty();
  }
  return project == Project::pmix && std::ranges::any_of(ompi->components, [](const Component& c) {
           return c.framework == "pmix" && c.name.starts_with("ext");
         });
}

// A login node may be unable to load a component that the compute nodes use.
void add_unloaded_components(ProjectInfo& project) {
  boost::system::error_code error;
  for (fs::directory_iterator file(project.path("pkglibdir"), error);
       !error && file != fs::directory_iterator(); file.increment(error)) {
    const std::string stem = file->path().stem().string();
    const std::size_t cut = stem.find('_', 4);
    if (!stem.starts_with("mca_") || cut == npos || file->path().extension() != ".so") {
      continue;
    }
    const Component unloaded{stem.substr(4, cut - 4), stem.substr(cut + 1)};
    if (std::ranges::none_of(project.components, [&](const Component& c) {
          return c.framework == unloaded.framework && c.name == unloaded.name;
        })) {
      project.components.push_back(unloaded);
    }
  }
}

void undo_neutral_environment(Inventory& inventory) {
  for (Parameter& parameter : inventory.parameters) {
    std::string& value = parameter.default_value;
    if (value == "/dev/null" && parameter.name.ends_with("param_files")) {
      value = std::string(no_home) + "/.openmpi/mca-params.conf," +
              inventory.find_or_add(Project::ompi).path("sysconfdir") + "/openmpi-mca-params.conf";
    }
    if (const std::size_t at = value.find(no_home); at != npos) {
      value.replace(at, no_home.size(), "~");
    }
  }
}

void take_answer(const InfoTool& tool, const std::string& path, const Outcome& answer,
                 Probe& probe) {
  Inventory told = answer.stopped || answer.status != 0 ? Inventory() : parse_info(answer.output);
  if (told.find(tool.project) == nullptr || told.parameters.empty()) {
    probe.failed = true;
    probe.timed_out |= answer.stopped;
    if (probe.problem.empty()) {
      probe.problem = path + (answer.stopped ? " did not answer in time" : " failed");
    }
    return;
  }
  probe.kind = LauncherKind::open_mpi;
  std::erase_if(probe.inventory.projects,
                [&](const ProjectInfo& known) { return known.project == tool.project; });
  // pmix_info knows better than prte_info, which only repeats some of its parameters.
  std::swap(told.parameters, probe.inventory.parameters);
  absorb(probe.inventory, std::move(told));
  ProjectInfo& project = probe.inventory.find_or_add(tool.project);
  if (tool.project == Project::ompi && !project.path("pkglibdir").empty()) {
    add_unloaded_components(project);
    probe.watched.push_back(project.path("pkglibdir"));
  }
}

}  // namespace

Seconds probe_timeout(const Environment& environment) {
  constexpr int usual = 10;
  return Seconds(std::max(1, to_int(environment.get("AMCA_PROBE_TIMEOUT")).value_or(usual)));
}

Probe probe_launcher(const std::string& launcher, const Environment& environment) {
  Probe probe;
  const EnvironmentEntries neutral = neutral_environment(environment);
  const fs::path folder = tools_folder(launcher);
  std::vector<Command> commands = {{launcher, {base_name(launcher), "--version"}, neutral}};
  std::vector<const InfoTool*> asked;
  for (const InfoTool& tool : info_tools) {
    const std::string path = (folder / std::string(tool.name)).string();
    if (file_status(path)) {
      Command& command = commands.emplace_back(Command{path, {path}, neutral});
      const std::vector<std::string_view> arguments = split(tool.arguments, " ");
      command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
      asked.push_back(&tool);
    }
  }
  log_debug("asking " + launcher + " and the info tools in " + folder.string());
  const std::vector<Outcome> answers =
      run_all(commands, {.timeout = probe_timeout(environment), .folder = "/"});

  identify(answers.front(), probe);
  if (probe.kind == LauncherKind::amca || probe.kind == LauncherKind::other_mpi) {
    return probe;
  }
  for (std::size_t i = 0; i < asked.size(); ++i) {
    if (belongs(asked[i]->project, probe.inventory)) {
      take_answer(*asked[i], commands[i + 1].executable, answers[i + 1], probe);
    }
  }
  for (const InfoTool& tool : info_tools) {
    if (belongs(tool.project, probe.inventory)) {
      probe.watched.push_back((folder / std::string(tool.name)).string());
    }
  }
  undo_neutral_environment(probe.inventory);
  if (probe.kind == LauncherKind::unidentified) {
    probe.failed |= answers.front().stopped || answers.front().status != 0;
    probe.timed_out |= answers.front().stopped;
  }
  return probe;
}

}  // namespace amca
