#include "paramsets/catalog/info_parser.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// The line with which each tool names itself and its version.
struct Banner {
  std::string_view start;
  Project project;
};

constexpr auto banners = std::to_array<Banner>({
    {"ompi:version:full:", Project::ompi},
    {"prte:version:full:", Project::prte},
    {"pmix:version:full:", Project::pmix},
    {"Open MPI: ", Project::ompi},
    {"PRTE: ", Project::prte},
    {"PRRTE: ", Project::prte},
    {"PMIX: ", Project::pmix},
    {"PMIx: ", Project::pmix},
});

// prte_info also has a line "PMIx: OpenPMIx 5.0.8", which starts nothing.
const Banner* banner_of(std::string_view line) {
  const auto* banner = std::ranges::find_if(banners, [&](const Banner& b) {
    return line.starts_with(b.start) && line.find_first_of("0123456789") == b.start.size();
  });
  return banner == banners.end() ? nullptr : banner;
}

// Some builds of PRRTE put their date right after the version: "3.0.82025-02-17" is 3.0.8.
std::string without_date(std::string_view version) {
  constexpr std::size_t date = std::string_view("2025-02-17").size();
  const bool has_date = version.size() > date &&
                        std::ranges::count(version.substr(version.size() - date), '-') == 2 &&
                        to_int(version.substr(version.size() - date, 4));
  return std::string(version.substr(0, version.size() - (has_date ? date : 0)));
}

// prte_info lists some of the PMIx library's parameters among PRRTE's. Up to PRRTE 4.0 those are
// all that start with pmix_; after that, the ones of that name are PRRTE's own.
void assign_projects(std::vector<Parameter>& parameters, Project tool) {
  const bool lists_pmix =
      std::ranges::count(parameters, "pmix_client_base_verbose", &Parameter::name) > 0;
  for (Parameter& parameter : parameters) {
    const bool of_pmix =
        parameter.name.starts_with("mca_") || (lists_pmix && parameter.name.starts_with("pmix_"));
    parameter.project = tool == Project::prte && of_pmix ? Project::pmix : tool;
    if (parameter.project != Project::ompi) {
      parameter.level.reset();
    }
  }
}

// Some parameters are listed only through their synonyms: opal_common_ucx_tls, for one.
void add_unlisted_originals(std::vector<Parameter>& parameters) {
  std::map<std::string, std::size_t> index;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    index.emplace(parameters[i].name, i);
  }
  for (std::size_t i = 0, listed = parameters.size(); i < listed; ++i) {
    if (parameters[i].synonym_of.empty()) {
      continue;
    }
    const auto [entry, unlisted] = index.emplace(parameters[i].synonym_of, parameters.size());
    if (unlisted) {
      Parameter original = parameters[i];
      original.name = std::exchange(original.synonym_of, "");
      original.deprecated = false;
      parameters.push_back(std::move(original));
    }
    if (entry->second >= listed) {
      parameters[entry->second].synonyms.push_back(parameters[i].name);
    }
  }
}

Inventory read_tool(std::span<const std::string_view> lines, ProjectInfo project) {
  Inventory tool;
  read_parsable_info(lines, project, tool.parameters);
  read_wrapped_info(lines, project, tool.parameters);
  add_unlisted_originals(tool.parameters);
  // From 4.1 on, prte_info prints through PMIx's code, and its parsable report says "pmix".
  if (project.project == Project::pmix &&
      std::ranges::any_of(tool.parameters,
                          [](const Parameter& p) { return p.name.starts_with("prte_"); })) {
    project.project = Project::prte;
  }
  assign_projects(tool.parameters, project.project);
  if (!project.version.empty() || !project.components.empty() || !tool.parameters.empty()) {
    tool.projects.push_back(std::move(project));
  }
  return tool;
}

}  // namespace

Inventory parse_info(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  Inventory inventory;
  ProjectInfo project;
  auto start = lines.begin();
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const std::string_view trimmed = trim(*line);
    if (const Banner* banner = banner_of(trimmed)) {
      const std::string version = without_date(trimmed.substr(banner->start.size()));
      // A tool may name itself twice. Whatever came before the first banner is that tool's too.
      if (!project.version.empty() &&
          (banner->project != project.project || version != project.version)) {
        absorb(inventory, read_tool({start, line}, project));
        start = line;
      }
      project = {banner->project, version};
    }
  }
  absorb(inventory, read_tool({start, lines.end()}, project));
  return inventory;
}

}  // namespace amca
