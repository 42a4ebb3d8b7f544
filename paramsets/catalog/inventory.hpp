#pragma once

#include <optional>
#include <string>
#include <vector>

#include "paramsets/model/setting.hpp"

namespace amca {

struct Choice {
  int number = 0;
  std::string name;

  bool operator==(const Choice&) const = default;
};

struct Parameter {
  Project project = Project::ompi;
  std::string name;
  std::string type;
  std::string default_value;
  std::string help;
  std::optional<int> level;  // the MPI_T level; PRRTE and PMIx have none
  bool deprecated = false;
  std::string synonym_of;
  std::vector<std::string> synonyms;
  std::vector<Choice> choices;
  bool is_variable = false;  // a library's plain variable, which no project has

  bool operator==(const Parameter&) const = default;
};

struct Component {
  std::string framework;
  std::string name;
  std::string mca_version{};
  std::string api_version{};
  std::string version{};

  // A component whose libraries are missing on this host is installed, but tells nothing.
  [[nodiscard]] bool loaded() const { return !version.empty(); }
  bool operator==(const Component&) const = default;
};

struct NamedPath {
  std::string name;  // prefix, sysconfdir, ...
  std::string path;

  bool operator==(const NamedPath&) const = default;
};

struct ProjectInfo {
  Project project = Project::ompi;
  std::string version;
  std::vector<NamedPath> paths{};
  std::vector<Component> components{};

  [[nodiscard]] std::string path(std::string_view name) const;
  bool operator==(const ProjectInfo&) const = default;
};

// All that the info tools say about an installation.
struct Inventory {
  std::vector<ProjectInfo> projects;
  std::vector<Parameter> parameters;
  bool has_whole_build = false;        // see Catalog::has_whole_build()
  std::vector<Parameter> variables{};  // of the libraries that have an info tool

  [[nodiscard]] const ProjectInfo* find(Project project) const;
  ProjectInfo& find_or_add(Project project);
};

// Adds what `more` has and `inventory` lacks.
void absorb(Inventory& inventory, Inventory more);

}  // namespace amca
