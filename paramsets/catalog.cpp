#include "paramsets/catalog.hpp"

#include <algorithm>
#include <iterator>

#include "paramsets/text.hpp"

namespace amca {
namespace {

constexpr std::string_view summary_key = "!summary";
constexpr std::string_view project_key = "project";

std::string parameter_key(std::string_view name) { return "parameter:" + std::string(name); }

std::string framework_key(Project project, std::string_view framework) {
  return std::string(project_name(project)) + ":" + std::string(framework);
}

// Reads packed fields in turn. A field that is missing reads as empty.
class Fields {
 public:
  explicit Fields(std::string_view packed) : rest_(packed) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  std::string_view view() { return done() ? std::string_view() : take_field(rest_); }
  std::string text() { return std::string(view()); }
  Project project() {
    const auto* found = std::ranges::find(all_projects, view(), project_name);
    return found == all_projects.end() ? Project::ompi : *found;
  }

 private:
  std::string_view rest_;
};

std::string encode(const Parameter& p) {
  std::vector<std::string> fields = {std::string(project_name(p.project)),
                                     p.name,
                                     p.type,
                                     p.default_value,
                                     p.help,
                                     p.level ? std::to_string(*p.level) : "",
                                     p.deprecated ? "deprecated" : "",
                                     p.synonym_of,
                                     join(p.synonyms, " ")};
  for (const Choice& choice : p.choices) {
    fields.insert(fields.end(), {std::to_string(choice.number), choice.name});
  }
  return pack(fields);
}

// Into an old value, whose memory is then used again.
void decode_into(Parameter& p, std::string_view packed) {
  Fields f(packed);
  p.project = f.project();
  for (std::string* text : {&p.name, &p.type, &p.default_value, &p.help}) {
    *text = f.view();
  }
  p.level = to_int(f.view());
  p.deprecated = !f.view().empty();
  p.synonym_of = f.view();
  const std::vector<std::string_view> synonyms = split(f.view(), " ");
  p.synonyms.assign(synonyms.begin(), synonyms.end());
  p.choices.clear();
  while (!f.done()) {
    p.choices.push_back({to_int(f.view()).value_or(0), f.text()});
  }
}

Parameter decode_parameter(std::string_view packed) {
  Parameter parameter;
  decode_into(parameter, packed);
  return parameter;
}

std::string encode(const Component& c) {
  return pack({c.framework, c.name, c.mca_version, c.api_version, c.version});
}

Component decode_component(std::string_view packed) {
  Fields f(packed);
  return {f.text(), f.text(), f.text(), f.text(), f.text()};
}

std::string encode(const ProjectInfo& project) {
  std::string paths;
  for (const NamedPath& path : project.paths) {
    paths += pack({path.name, path.path});
  }
  std::string packed = pack({std::string(project_name(project.project)), project.version, paths});
  for (const Component& component : project.components) {
    packed += pack({encode(component)});
  }
  return packed;
}

ProjectInfo decode_project(std::string_view packed) {
  Fields f(packed);
  ProjectInfo project{f.project(), f.text()};
  for (Fields paths(f.view()); !paths.done();) {
    project.paths.push_back({paths.text(), paths.text()});
  }
  while (!f.done()) {
    project.components.push_back(decode_component(f.view()));
  }
  return project;
}

template <typename Value>
std::vector<Value> decode_all(const std::vector<std::string_view>& records,
                              Value (*decode)(std::string_view)) {
  std::vector<Value> values;
  values.reserve(records.size());
  std::ranges::transform(records, std::back_inserter(values), decode);
  return values;
}

}  // namespace

std::vector<Record> catalog_records(const Inventory& inventory) {
  std::vector<Record> records;
  for (const Project project : all_projects) {
    const std::size_t before = records.size();
    for (const Parameter& parameter : inventory.parameters) {
      if (parameter.project == project) {
        records.push_back({parameter_key(parameter.name), encode(parameter)});
      }
    }
    const ProjectInfo* info = inventory.find(project);
    if (info == nullptr) {
      continue;
    }
    const char* covered = records.size() > before ? "covered" : "";
    records.push_back(
        {std::string(summary_key), pack({std::string(project_name(project)), info->version, covered,
                                         info->path("sysconfdir"), info->path("pkgdatadir")})});
    records.push_back({std::string(project_key), encode(*info)});
    for (const Component& component : info->components) {
      records.push_back({framework_key(project, component.framework), encode(component)});
    }
  }
  return records;
}

Catalog::Catalog(RecordStore store) : store_(std::move(store)) {
  for (const std::string_view packed : store_.find(summary_key)) {
    Fields f(packed);
    const Project project = f.project();
    const std::string_view version = f.view();
    summaries_.at(static_cast<std::size_t>(project)) = {!f.view().empty(), f.text(), f.text()};
    if (project == Project::ompi) {
      version_ = parse_version(version);
    } else if (project == Project::prte && version_.parts.empty()) {
      version_ = {{5}};  // PRRTE by itself takes what Open MPI 5 takes
    }
  }
}

Catalog::Catalog(const Inventory& inventory)
    : Catalog(RecordStore(RecordStore::image_of(catalog_records(inventory)))) {}

const Parameter* Catalog::find(std::optional<Project> project, std::string_view name) const {
  auto known = looked_up_.find(name);
  if (known == looked_up_.end()) {
    known = looked_up_.emplace(name, decode_all(store_.find(parameter_key(name)), decode_parameter))
                .first;
  }
  const auto found = std::ranges::find_if(known->second, [&](const Parameter& parameter) {
    return !project || parameter.project == project;
  });
  return found == known->second.end() ? nullptr : &*found;
}

std::vector<Component> Catalog::components(Project project, std::string_view framework) const {
  return decode_all(store_.find(framework_key(project, framework)), decode_component);
}

void Catalog::for_each_parameter(const std::function<void(const Parameter&)>& visit) const {
  Parameter parameter;
  store_.for_each(parameter_key(""), [&](std::string_view packed) {
    decode_into(parameter, packed);
    visit(parameter);
  });
}

std::vector<ProjectInfo> Catalog::projects() const {
  return decode_all(store_.find(project_key), decode_project);
}

}  // namespace amca
