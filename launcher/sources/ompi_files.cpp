#include "launcher/sources/ompi_files.hpp"

#include <algorithm>

#include "launcher/sources/search_path.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/sets/set_parser.hpp"
#include "paramsets/text/text.hpp"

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

// An empty `folder` is one that is not known.
void add_file(std::vector<Origin>& files, Source source, const fs::path& folder,
              const std::string& name) {
  if (!folder.empty()) {
    files.push_back({source, (folder / name).string()});
  }
}

// The value of mca_base_param_files, which replaces Open MPI's usual two files.
std::optional<std::string> named_files(std::span<const Setting> given) {
  const auto list = last_value(given, "mca_param_files");
  return list ? list : last_value(given, "mca_base_param_files");
}

// Lowest rank first.
std::vector<Origin> files_of(Project project, const Environment& environment,
                             const Catalog& catalog, std::span<const Setting> given,
                             bool under_srun) {
  const std::string stem(stem_of(project));
  const std::string& sysconfdir = catalog.sysconfdir(project);
  const auto named = project == Project::ompi ? named_files(given) : std::nullopt;
  std::vector<Origin> files;
  if (!named) {
    add_file(files, Source::ompi_file, sysconfdir, stem + "-mca-params.conf");
  } else if (named != "none") {
    const std::vector<std::string_view> paths = split(*named, ",");
    for (auto path = paths.rbegin(); path != paths.rend(); ++path) {
      const bool of_site = !sysconfdir.empty() && path->starts_with(sysconfdir);
      files.push_back({of_site ? Source::ompi_file : Source::user_file, std::string(*path)});
    }
  }
  // PRRTE turns the user's file into variables for the ranks, whatever files they would read.
  if (!named || (traits_of(catalog.release()).applies_user_file && !under_srun)) {
    add_file(files, Source::user_file, environment.get("HOME"), "." + stem + "/mca-params.conf");
  }
  if (named != "none") {
    add_file(files, Source::override_file, sysconfdir, stem + "-mca-params-override.conf");
  }
  return files;
}

}  // namespace

std::vector<Setting> read_ompi_files(const Environment& environment, const Catalog& catalog,
                                     std::span<const Setting> given, bool under_srun) {
  std::vector<Setting> settings;
  for (const Project project : all_projects) {
    if (project == Project::prte && !traits_of(catalog.release()).has_prrte) {
      continue;
    }
    for (const Origin& file : files_of(project, environment, catalog, given, under_srun)) {
      read_into(settings, file.file, file.source, project, catalog.release().ompi);
    }
  }
  return settings;
}

}  // namespace amca
