#include "launcher/sources/search_path.hpp"

#include "launcher/os/programs.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr const char* sets_folder = "amca-param-sets";

void add_folders(SearchPath& folders, std::string_view list) {
  for (const std::string_view folder : split(list, ":")) {
    folders.emplace_back(folder == "." ? "" : std::string(folder));
  }
}

}  // namespace

std::optional<std::string> last_value(std::span<const Setting> settings, std::string_view name) {
  std::optional<std::string> value;
  for (const Setting& setting : settings) {
    if (setting.kind == Kind::parameter && setting.name == name &&
        setting.project.value_or(Project::ompi) == Project::ompi) {
      value = setting.value;
    }
  }
  return value;
}

SearchPath search_path(const Environment& environment, const Catalog& catalog,
                       std::span<const Setting> given) {
  SearchPath folders;
  add_folders(folders, last_value(given, "mca_base_param_file_path_force").value_or(""));
  if (const auto path = last_value(given, "mca_base_param_file_path"); path && !path->empty()) {
    add_folders(folders, *path);
    return folders;
  }
  add_folders(folders, environment.get("AMCA_PATH"));
  const std::string sysconfdir = environment.get("SYSCONFDIR");
  for (const fs::path& parent :
       SearchPath{sysconfdir.empty() ? AMCA_SYSCONFDIR : sysconfdir,
                  own_folder().parent_path() / AMCA_DATADIR, catalog.sysconfdir(Project::ompi),
                  catalog.pkgdatadir()}) {
    if (!parent.empty()) {
      folders.push_back(parent / sets_folder);
    }
  }
  folders.emplace_back();
  return folders;
}

}  // namespace amca
