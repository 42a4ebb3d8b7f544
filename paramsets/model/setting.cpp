#include "paramsets/model/setting.hpp"

#include "paramsets/text/text.hpp"

namespace amca {

std::string_view project_name(Project project) {
  constexpr std::array<std::string_view, 3> names = {"ompi", "prte", "pmix"};
  return names.at(static_cast<std::size_t>(project));
}

std::string_view variable_prefix(Project project) {
  constexpr std::array<std::string_view, 3> prefixes = {"OMPI_MCA_", "PRTE_MCA_", "PMIX_MCA_"};
  return prefixes.at(static_cast<std::size_t>(project));
}

std::optional<Project> project_of_variable(std::string_view variable) {
  for (const Project project : all_projects) {
    if (variable.starts_with(variable_prefix(project))) {
      return project;
    }
  }
  return std::nullopt;
}

std::string describe(const Origin& origin) {
  if (!origin.file.empty()) {
    return origin.line > 0 ? origin.file + ":" + std::to_string(origin.line) : origin.file;
  }
  switch (origin.source) {
    case Source::default_set:
      return "AMCA_SETS";
    case Source::outer_amca:
      return "outer amca";
    case Source::user_default:
    case Source::environment:
      return "environment";
    default:
      return "command line";
  }
}

bool is_set(Source source) {
  return source == Source::default_set || source == Source::am_set || source == Source::tune_set;
}

bool is_option(Source source) {
  return source == Source::amca_option || source == Source::launcher_option;
}

bool is_inherited(Source source) {
  return source == Source::environment || source == Source::outer_amca;
}

bool is_ompi_file(Source source) {
  return source == Source::ompi_file || source == Source::user_file ||
         source == Source::override_file;
}

bool faults_only_warn(Source source) { return !is_set(source) && source != Source::amca_option; }

std::string written_variable(const Setting& setting) {
  if (setting.kind != Kind::parameter) {
    return setting.name;
  }
  return concat({variable_prefix(setting.project.value_or(Project::ompi)), setting.name});
}

}  // namespace amca
