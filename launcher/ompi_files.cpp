#include "launcher/ompi_files.hpp"

#include <algorithm>

#include "launcher/search_path.hpp"
#include "paramsets/frameworks.hpp"
#include "paramsets/set_parser.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

// As in ~/.openmpi/mca-params.conf and $sysconfdir/openmpi-mca-params.conf.
std::string_view stem_of(Project project) {
  return project == Project::ompi ? "openmpi" : project_name(project);
}

// Reporting a fault in these files is up to Open MPI, which reads them on each node.
void read_into(std::vector<Setting>& settings, const std::string& path, Source source,
               Project project, const Version& version) {
  const std::optional<std::string> text = read_text_file_if_readable(path);
  if (!text) {
    return;
  }
  std::vector<Setting> lines = parse_set(*text, {source, path}, version).directives.settings;
  settings.reserve(settings.size() + lines.size());
  for (Setting& setting : lines) {
    if (project != Project::ompi) {
      setting.project = project;
    }
    settings.push_back(std::move(setting));
  }
}

// Lowest rank first.
std::vector<std::string> default_files(Project project, const Environment& environment,
                                       const Catalog& catalog, std::span<const Setting> given) {
  std::vector<std::string> files;
  if (const auto list = last_value(given, "mca_base_param_files");
      list && project == Project::ompi) {
    const std::vector<std::string_view> named = split(*list, ",");
    return {named.rbegin(), named.rend()};
  }
  if (const std::string& sysconfdir = catalog.sysconfdir(project); !sysconfdir.empty()) {
    files.push_back(concat({sysconfdir, "/", stem_of(project), "-mca-params.conf"}));
  }
  if (const std::string home = environment.get("HOME"); !home.empty()) {
    files.push_back(concat({home, "/.", stem_of(project), "/mca-params.conf"}));
  }
  return files;
}

bool concerns(std::span<const Setting> settings, Project project, Generation generation) {
  return std::ranges::any_of(settings, [&](const Setting& setting) {
    return setting.kind == Kind::parameter &&
           setting.project.value_or(project_of(home_of(setting.name), generation)) == project;
  });
}

}  // namespace

OmpiFiles read_ompi_files(const Environment& environment, const Catalog& catalog,
                          std::span<const Setting> given, bool all) {
  OmpiFiles files;
  for (const Project project : all_projects) {
    if ((project == Project::prte && catalog.generation() != Generation::v5) ||
        (project != Project::ompi && !all && !concerns(given, project, catalog.generation()))) {
      continue;
    }
    for (const std::string& path : default_files(project, environment, catalog, given)) {
      read_into(files.defaults, path, Source::ompi_file, project, catalog.version());
    }
    if (const std::string& sysconfdir = catalog.sysconfdir(project); !sysconfdir.empty()) {
      read_into(files.overrides,
                concat({sysconfdir, "/", stem_of(project), "-mca-params-override.conf"}),
                Source::override_file, project, catalog.version());
    }
  }
  return files;
}

}  // namespace amca
