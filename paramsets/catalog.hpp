#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paramsets/inventory.hpp"
#include "paramsets/record_store.hpp"
#include "paramsets/version.hpp"

namespace amca {

std::vector<Record> catalog_records(const Inventory& inventory);

// What an installation knows, read as it is asked for.
class Catalog {
 public:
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

  // Without a project, the first of Open MPI, PRRTE and PMIx that has the name. The
  // parameter lasts as long as the catalog.
  [[nodiscard]] const Parameter* find(std::optional<Project> project, std::string_view name) const;
  [[nodiscard]] std::vector<Component> components(Project project,
                                                  std::string_view framework) const;

  // In no order. This reads the whole catalog, and `visit` must not look anything up.
  void for_each_parameter(const std::function<void(const Parameter&)>& visit) const;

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
