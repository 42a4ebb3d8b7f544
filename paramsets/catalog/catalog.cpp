#include "paramsets/catalog/catalog.hpp"

#include <algorithm>
#include <tuple>

#include "paramsets/catalog/release_of.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr const char* summaries_key = "!summaries";
constexpr const char* release_key = "!release";
constexpr const char* projects_key = "projects";

std::string parameter_key(std::string_view name) { return concat({"=", name}); }

std::string variable_key(std::string_view name) { return concat({"$", name}); }

std::string family_key(std::string_view prefix) { return concat({"*", prefix}); }

std::string framework_key(Project project, std::string_view framework) {
  return concat({project_name(project), ":", framework});
}

Project take_project(Fields& fields) {
  const auto project = fields.number<Project>();
  if (static_cast<std::size_t>(project) >= all_projects.size()) {
    throw DamagedStore();
  }
  return project;
}

std::string encode(const Parameter& p, std::string_view help) {
  std::string synonyms;
  for (const std::string& synonym : p.synonyms) {
    synonyms += pack({synonym});
  }
  std::string choices;
  for (const Choice& choice : p.choices) {
    choices += pack({bytes_of(choice.number), choice.name});
  }
  return pack({bytes_of(p.project), p.name, p.type, p.default_value, help, p.synonym_of,
               p.level ? bytes_of(*p.level) : "", p.deprecated ? "deprecated" : "", synonyms,
               choices});
}

// Into an old value, whose memory is then used again.
void decode_into(Parameter& p, Fields& fields) {
  p.project = take_project(fields);
  for (std::string* text : {&p.name, &p.type, &p.default_value, &p.help, &p.synonym_of}) {
    *text = fields.view();
  }
  const std::string_view level = fields.view();
  p.level = level.empty() ? std::nullopt : std::optional(number_at<int>(level));
  p.deprecated = !fields.view().empty();
  p.synonyms.clear();
  for (Fields synonyms(fields.view()); !synonyms.done();) {
    p.synonyms.emplace_back(synonyms.view());
  }
  p.choices.clear();
  for (Fields choices(fields.view()); !choices.done();) {
    p.choices.push_back({choices.number<int>(), choices.text()});
  }
}

std::string encode(const ProjectInfo& project) {
  std::string paths;
  for (const NamedPath& path : project.paths) {
    paths += pack({path.name, path.path});
  }
  std::string components;
  for (const Component& c : project.components) {
    components += pack({c.framework, c.name, c.mca_version, c.api_version, c.version});
  }
  return pack({bytes_of(project.project), project.version, paths, components});
}

ProjectInfo decode_project(Fields& fields) {
  ProjectInfo project{take_project(fields), fields.text()};
  for (Fields paths(fields.view()); !paths.done();) {
    project.paths.push_back({paths.text(), paths.text()});
  }
  for (Fields c(fields.view()); !c.done();) {
    project.components.push_back({c.text(), c.text(), c.text(), c.text(), c.text()});
  }
  return project;
}

void add_parameters(const Inventory& inventory, Records& records) {
  std::vector<const Parameter*> parameters(inventory.parameters.size());
  std::ranges::transform(inventory.parameters, parameters.begin(),
                         [](const Parameter& p) { return &p; });
  std::ranges::stable_sort(parameters, {},
                           [](const Parameter* p) { return std::tie(p->project, p->name); });
  for (const Parameter* parameter : parameters) {
    records.by_key[parameter_key(parameter->name)] += encode(*parameter, "");
    records.listing.push_back(encode(*parameter, parameter->help));
  }
}

void add_variables(const Inventory& inventory, Records& records) {
  for (const Parameter& variable : inventory.variables) {
    const std::size_t prefix = variable.name.find('_') + 1;
    std::string& record = records.by_key[variable_key(variable.name)];
    if (record.empty() && prefix < variable.name.size()) {
      record = encode(variable, variable.help);
      records.by_key[family_key(variable.name.substr(0, prefix))] +=
          variable.name.substr(prefix) + " ";
    }
  }
}

void add_project(const ProjectInfo& info, const Inventory& inventory, Records& records) {
  const bool covered =
      std::ranges::count(inventory.parameters, info.project, &Parameter::project) > 0;
  records.by_key[summaries_key] += pack(
      {bytes_of(info.project), info.version, covered ? "covered" : "",
       inventory.has_whole_build ? "whole" : "", info.path("sysconfdir"), info.path("pkgdatadir")});
  records.by_key[projects_key] += encode(info);
  for (const Component& component : info.components) {
    records.by_key[framework_key(info.project, component.framework)] +=
        pack({component.name, component.loaded() ? "loaded" : ""});
  }
}

}  // namespace

Records catalog_records(const Inventory& inventory) {
  Records records;
  add_parameters(inventory, records);
  add_variables(inventory, records);
  records.by_key[release_key] = bytes_of(release_of(inventory));
  for (const Project project : all_projects) {
    if (const ProjectInfo* info = inventory.find(project)) {
      add_project(*info, inventory, records);
    }
  }
  return records;
}

Catalog::Catalog(RecordStore store) : store_(std::move(store)) {
  for (Fields f(store_.find(summaries_key)); !f.done();) {
    const Project project = take_project(f);
    const std::string_view version = f.view();
    summaries_.at(static_cast<std::size_t>(project)) = {!f.view().empty(), !f.view().empty(),
                                                        f.text(), f.text()};
    if (project == Project::ompi) {
      version_ = parse_version(version);
    }
  }
  release_ = number_at<Release>(store_.find(release_key));
  version_ = version_.is_known() ? version_ : release_.ompi;
}

Catalog::Catalog(const Inventory& inventory)
    : Catalog(RecordStore(RecordStore::image_of(catalog_records(inventory)))) {}

const Parameter* Catalog::find(std::optional<Project> project, std::string_view name) const {
  auto known = looked_up_.lower_bound(name);
  if (known == looked_up_.end() || known->first != name) {
    std::vector<Parameter> parameters;
    for (Fields fields(store_.find(parameter_key(name))); !fields.done();) {
      decode_into(parameters.emplace_back(), fields);
    }
    known = looked_up_.emplace_hint(known, name, std::move(parameters));
  }
  const auto found = std::ranges::find_if(known->second, [&](const Parameter& parameter) {
    return !project || parameter.project == project;
  });
  return found == known->second.end() ? nullptr : &*found;
}

InstalledComponents Catalog::components(Project project, std::string_view framework) const {
  return InstalledComponents(store_.find(framework_key(project, framework)));
}

void Catalog::for_each_parameter(const Visitor& visit) const {
  Parameter parameter;
  store_.for_each_listed([&](std::string_view packed) {
    Fields fields(packed);
    decode_into(parameter, fields);
    visit(parameter);
  });
}

const std::string& Catalog::variable_names(std::string_view prefix) const {
  const auto [names, is_new] = variable_names_.emplace(prefix, "");
  if (is_new) {
    names->second = store_.find(family_key(prefix));
  }
  return names->second;
}

std::optional<Parameter> Catalog::find_variable(std::string_view name) const {
  Fields fields(store_.find(variable_key(name)));
  if (fields.done()) {
    return std::nullopt;
  }
  Parameter variable{.is_variable = true};
  decode_into(variable, fields);
  return variable;
}

std::vector<ProjectInfo> Catalog::projects() const {
  std::vector<ProjectInfo> projects;
  for (Fields fields(store_.find(projects_key)); !fields.done();) {
    projects.push_back(decode_project(fields));
  }
  return projects;
}

}  // namespace amca
