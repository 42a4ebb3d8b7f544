#include "paramsets/catalog/inventory.hpp"

#include <algorithm>
#include <set>

namespace amca {

std::string ProjectInfo::path(std::string_view name) const {
  const auto found = std::ranges::find(paths, name, &NamedPath::name);
  return found == paths.end() ? std::string() : found->path;
}

const ProjectInfo* Inventory::find(Project project) const {
  const auto found = std::ranges::find(projects, project, &ProjectInfo::project);
  return found == projects.end() ? nullptr : &*found;
}

ProjectInfo& Inventory::find_or_add(Project project) {
  const auto found = std::ranges::find(projects, project, &ProjectInfo::project);
  return found != projects.end() ? *found : projects.emplace_back(ProjectInfo{project, ""});
}

void absorb(Inventory& inventory, Inventory more) {
  for (ProjectInfo& project : more.projects) {
    if (inventory.find(project.project) == nullptr) {
      inventory.projects.push_back(std::move(project));
    }
  }
  std::set<std::pair<Project, std::string>> known;
  for (const Parameter& parameter : inventory.parameters) {
    known.emplace(parameter.project, parameter.name);
  }
  for (Parameter& parameter : more.parameters) {
    if (known.emplace(parameter.project, parameter.name).second) {
      inventory.parameters.push_back(std::move(parameter));
    }
  }
}

}  // namespace amca
