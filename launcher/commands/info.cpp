#include <algorithm>
#include <tuple>

#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/json.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view info_help = R"(Usage: amca info [OPTIONS]

Shows the versions, paths and components of Open MPI, PRRTE and PMIx.

  amca info
  amca info --from saved-pmix_info.txt
)";

Json project_json(const ProjectInfo& project) {
  Json json = {{"name", project_name(project.project)},
               {"version", project.version},
               {"paths", Json::object()},
               {"components", Json::array()},
               {"not_loadable", Json::array()}};
  for (const NamedPath& path : project.paths) {
    json["paths"][path.name] = path.path;
  }
  for (const Component& c : project.components) {
    Json component = {{"framework", c.framework}, {"name", c.name}};
    if (c.loaded()) {
      component["version"] = c.version;
      component["mca_version"] = c.mca_version;
      component["api_version"] = c.api_version;
    }
    json[c.loaded() ? "components" : "not_loadable"].push_back(std::move(component));
  }
  return json;
}

std::string project_text(const ProjectInfo& project) {
  constexpr std::array<std::string_view, 3> titles = {"Open MPI", "PRRTE", "PMIx"};
  std::vector<TableRow> paths;
  for (const NamedPath& path : project.paths) {
    if (has_word("prefix bindir libdir pkglibdir sysconfdir pkgdatadir", path.name)) {
      paths.push_back({"  " + path.name, path.path});
    }
  }
  std::vector<TableRow> components = {{"  FRAMEWORK", "COMPONENT", "MCA", "API", "VERSION"}};
  std::string_view framework;
  for (const Component& c : project.components) {
    components.push_back({framework == c.framework ? "" : "  " + c.framework, c.name, c.mca_version,
                          c.api_version, c.loaded() ? c.version : "(does not load on this host)"});
    framework = c.framework;
  }
  return std::string(titles.at(static_cast<std::size_t>(project.project))) + " " +
         printable(project.version) + "\n" + table(paths) +
         (project.components.empty() ? "" : "\n" + table(components));
}

}  // namespace

int info_command(Words words, const Environment& environment) {
  bool json = false;
  std::vector<fs::path> from;
  po::options_description own;
  add_from_option(own, from);
  add_json_option(own, json);
  auto options = parse_options(words, {info_help}, own, environment);
  if (!options) {
    return 0;
  }
  refuse_operands(*options, 0);
  const Installation installation = installation_to_inspect(*options, from, environment);
  std::vector<ProjectInfo> projects = installation.catalog.projects();
  if (projects.empty()) {
    throw Failure("cannot describe the installation: " + why_unknown(installation, Project::ompi));
  }
  if (from.empty() && (!installation.problem.empty() || projects.front().components.empty())) {
    log_message(Severity::warning, "incomplete: " + why_unknown(installation, Project::ompi));
  }
  for (ProjectInfo& project : projects) {
    std::ranges::sort(project.components, {},
                      [](const Component& c) { return std::tie(c.framework, c.name); });
  }

  if (json) {
    Json report = {{"launcher", or_null(installation.launcher)}, {"projects", Json::array()}};
    std::ranges::transform(projects, std::back_inserter(report["projects"]), project_json);
    print_json(report);
    return 0;
  }
  std::vector<std::string> sections;
  if (!installation.launcher.empty()) {
    sections.push_back("Launcher: " + printable(installation.launcher) + "\n");
  }
  std::ranges::transform(projects, std::back_inserter(sections), project_text);
  print(join(sections, "\n"));
  return 0;
}

}  // namespace amca
