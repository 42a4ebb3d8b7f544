#include "launcher/installation/probe.hpp"

#include <algorithm>
#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>

#include "launcher/installation/library_tools.hpp"
#include "launcher/installation/tool_folders.hpp"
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

constexpr InfoTool ompi_info = {Project::ompi, "ompi_info", "--all --parsable --internal"};
constexpr InfoTool oshmem_info = {Project::ompi, "oshmem_info", "--all --parsable --internal"};
constexpr InfoTool prte_info = {Project::prte, "prte_info", "--all"};
constexpr InfoTool pmix_info = {Project::pmix, "pmix_info", "--all --parsable"};

// One tool in one folder, and what it said.
struct Question {
  const InfoTool* tool;
  fs::path path;
  std::optional<Outcome> answer{};  // nothing if there is no such file
};

// The cache is shared, so neither the caller's settings nor the site's may change the answers.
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

// The tool's report, or nothing with the reason in `probe`.
std::optional<Inventory> report_of(const Question& question, Probe& probe) {
  probe.watched.push_back(question.path.string());
  if (!question.answer) {
    return std::nullopt;
  }
  const Outcome& answer = *question.answer;
  Inventory told = answer.stopped || answer.status != 0 ? Inventory() : parse_info(answer.output);
  if (told.find(question.tool->project) != nullptr && !told.parameters.empty()) {
    return told;
  }
  // Few jobs use OpenSHMEM, so a broken oshmem_info must not keep the rest out of the cache.
  if (question.tool != &oshmem_info) {
    probe.failed = true;
    probe.timed_out |= answer.stopped;
    if (probe.problem.empty()) {
      probe.problem =
          question.path.string() + (answer.stopped ? " did not answer in time" : " failed");
    }
  }
  return std::nullopt;
}

// oshmem_info repeats most of what ompi_info says, and adds its own frameworks.
void add_oshmem(Inventory told, Inventory& inventory) {
  std::vector<Component>& components = inventory.find_or_add(Project::ompi).components;
  for (const Component& component : told.find_or_add(Project::ompi).components) {
    std::erase_if(components, [&](const Component& c) {
      return c.framework == component.framework && c.name == component.name;
    });
    components.push_back(component);
  }
  absorb(inventory, std::move(told));
}

void take_answer(const Question& question, Probe& probe) {
  const InfoTool& tool = *question.tool;
  std::optional<Inventory> told =
      belongs(tool.project, probe.inventory) ? report_of(question, probe) : std::nullopt;
  if (!told) {
    return;
  }
  if (&tool == &oshmem_info) {
    if (!probe.inventory.parameters.empty()) {
      add_oshmem(std::move(*told), probe.inventory);
    }
    return;
  }
  probe.kind = LauncherKind::open_mpi;
  std::erase_if(probe.inventory.projects,
                [&](const ProjectInfo& known) { return known.project == tool.project; });
  // pmix_info knows better than prte_info, which only repeats some of its parameters.
  std::swap(told->parameters, probe.inventory.parameters);
  absorb(probe.inventory, std::move(*told));
  ProjectInfo& project = probe.inventory.find_or_add(tool.project);
  if (&tool == &ompi_info && !project.path("pkglibdir").empty()) {
    add_unloaded_components(project);
    probe.inventory.has_whole_build = true;
    probe.watched.push_back(project.path("pkglibdir"));
  }
}

// Runs the tools and `also`, all at once, and gives the outcomes of `also`.
std::vector<Outcome> ask(std::vector<Question>& questions, std::vector<Command> also,
                         const Environment& environment) {
  const std::size_t others = also.size();
  std::vector<Question*> asked;
  for (Question& question : questions) {
    if (file_status(question.path)) {
      const std::string path = question.path.string();
      log_debug("asking " + path);
      Command& command = also.emplace_back(Command{path, {path}, neutral_environment(environment)});
      const std::vector<std::string_view> arguments = split(question.tool->arguments, " ");
      command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
      asked.push_back(&question);
    }
  }
  std::vector<Outcome> outcomes =
      run_all(also, {.timeout = probe_timeout(environment), .folder = "/"});
  for (std::size_t i = 0; i < asked.size(); ++i) {
    asked[i]->answer = std::move(outcomes[others + i]);
  }
  outcomes.resize(others);
  return outcomes;
}

Question question_for(const InfoTool& tool, const fs::path& folder) {
  return {&tool, folder / std::string(tool.name)};
}

// Only Open MPI's own report tells whether there is a PRRTE to look for, so this is a second round.
void ask_external_prrte(const std::string& ompi_report, const Environment& environment,
                        Probe& probe) {
  const fs::path folder = external_prrte_folder(ompi_report, environment);
  if (const std::string on_path = prterun_on_path(environment);
      folder == fs::path(on_path).parent_path()) {
    probe.prterun_on_path = on_path;
  }
  if (!folder.empty()) {
    std::vector<Question> questions = {question_for(prte_info, full_path(folder))};
    ask(questions, {}, environment);
    take_answer(questions.front(), probe);
  }
}

}  // namespace

Seconds probe_timeout(const Environment& environment) {
  constexpr int usual = 10;
  return Seconds(std::max(1, to_int(environment.get("AMCA_PROBE_TIMEOUT")).value_or(usual)));
}

Probe probe_launcher(const std::string& launcher, const Environment& environment) {
  Probe probe;
  const fs::path folder = tools_folder(launcher);
  std::vector<Question> questions;
  for (const InfoTool* tool : {&ompi_info, &oshmem_info, &prte_info, &pmix_info}) {
    if (tool != &prte_info || !environment.find("OMPI_PRTERUN")) {
      questions.push_back(question_for(*tool, folder));
    }
  }
  const Command version{
      launcher, {base_name(launcher), "--version"}, neutral_environment(environment)};
  std::vector<Command> others = library_tool_commands(folder, environment);
  others.push_back(version);
  const std::vector<Outcome> outcomes = ask(questions, others, environment);
  const Outcome& banner = outcomes.back();
  identify(banner, probe);
  if (probe.kind == LauncherKind::amca || probe.kind == LauncherKind::other_mpi) {
    return probe;
  }
  for (const Question& question : questions) {
    take_answer(question, probe);
  }
  for (std::size_t i = 0; i + 1 < others.size(); ++i) {
    std::ranges::move(library_variables_in(outcomes[i]),
                      std::back_inserter(probe.inventory.variables));
    probe.watched.push_back(others[i].executable);
  }
  if (const auto& report = questions.front().answer;
      report && !probe.failed && traits_of(release_of(probe.inventory)).has_prrte &&
      probe.inventory.find(Project::prte) == nullptr) {
    ask_external_prrte(report->output, environment, probe);
  }
  undo_neutral_environment(probe.inventory);
  if (probe.kind == LauncherKind::unidentified) {
    probe.failed |= banner.stopped || banner.status != 0;
    probe.timed_out |= banner.stopped;
  }
  return probe;
}

}  // namespace amca
