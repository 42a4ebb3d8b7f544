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

  [[nodiscard]] const Version& version() const { return version_; }
  [[nodiscard]] Generation generation() const { return version_.generation(); }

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

  [[nodiscard]] std::vector<ProjectInfo> projects() const;

 private:
  struct Summary {
    bool covered = false;
    std::string sysconfdir;
    std::string pkgdatadir;
  };

  [[nodiscard]] const Summary& summary(Project project) const {
    return summaries_.at(static_cast<std::size_t>(project));
  }

  mutable RecordStore store_;
  mutable std::map<std::string, std::vector<Parameter>, std::less<>> looked_up_;
  Version version_;
  std::array<Summary, all_projects.size()> summaries_;
};

}  // namespace amca
