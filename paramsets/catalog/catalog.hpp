#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paramsets/catalog/inventory.hpp"
#include "paramsets/catalog/record_store.hpp"
#include "paramsets/model/version.hpp"

namespace amca {

Records catalog_records(const Inventory& inventory);

// The components of one framework in this installation.
class InstalledComponents {
 public:
  explicit InstalledComponents(std::string_view packed) : packed_(packed) {}

  [[nodiscard]] bool empty() const { return packed_.empty(); }
  [[nodiscard]] bool has(std::string_view name) const {
    return value_under(name, packed_).has_value();
  }
  [[nodiscard]] bool has_loaded(std::string_view name) const {
    return value_under(name, packed_) == "loaded";
  }

 private:
  std::string packed_;
};

// What an installation knows, read as it is asked for.
class Catalog {
 public:
  using Visitor = std::function<void(const Parameter&)>;

  explicit Catalog(RecordStore store);
  explicit Catalog(const Inventory& inventory = {});

  // The number that the installation gives itself, for messages, and the release that it is like.
  [[nodiscard]] const Version& version() const { return version_; }
  [[nodiscard]] const Release& release() const { return release_; }

  // Whether Open MPI's components include those that do not load on this host, so that a missing
  // one is not in the build.
  [[nodiscard]] bool has_whole_build() const { return summary(Project::ompi).has_whole_build; }

  // Whether the project's info tool listed its parameters, so that a missing name means something.
  [[nodiscard]] bool covers(Project project) const { return summary(project).covered; }

  // Empty where unknown.
  [[nodiscard]] const std::string& sysconfdir(Project project) const {
    return summary(project).sysconfdir;
  }
  [[nodiscard]] const std::string& pkgdatadir() const { return summary(Project::ompi).pkgdatadir; }

  // Without a project, the first of Open MPI, PRRTE and PMIx that has the name. The parameter
  // lasts as long as the catalog, and comes without its help.
  [[nodiscard]] const Parameter* find(std::optional<Project> project, std::string_view name) const;
  [[nodiscard]] InstalledComponents components(Project project, std::string_view framework) const;

  // By project and then by name. This reads the whole catalog, and `visit` must not look anything
  // up.
  void for_each_parameter(const Visitor& visit) const;

  // The libraries' variables that start with `prefix`, such as "UCX_": their names without it,
  // separated by blanks. Then one of them by its whole name, with its help.
  [[nodiscard]] const std::string& variable_names(std::string_view prefix) const;
  [[nodiscard]] std::optional<Parameter> find_variable(std::string_view name) const;

  [[nodiscard]] std::vector<ProjectInfo> projects() const;

 private:
  struct Summary {
    bool covered = false;
    bool has_whole_build = false;
    std::string sysconfdir;
    std::string pkgdatadir;
  };

  [[nodiscard]] const Summary& summary(Project project) const {
    return summaries_.at(static_cast<std::size_t>(project));
  }

  mutable RecordStore store_;
  mutable std::map<std::string, std::vector<Parameter>, std::less<>> looked_up_;
  mutable std::map<std::string, std::string, std::less<>> variable_names_;
  Version version_;
  Release release_;
  std::array<Summary, all_projects.size()> summaries_;
};

}  // namespace amca
