#include "launcher/diff/changes.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "paramsets/catalog/values.hpp"
#include "paramsets/releases/frameworks.hpp"
#include "paramsets/releases/value_renames.hpp"
#include "paramsets/resolve/resolve.hpp"
#include "paramsets/resolve/selection.hpp"
#include "paramsets/resolve/translate.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// These describe the build or its folders, so they differ between any two installations.
constexpr std::string_view descriptive_endings =
    "_version _algorithm_count _configure_params _param_file _param_files _param_file_path "
    "_component_path _snapshot_dir";

// Open MPI 5.0's ompi_info prints uninitialised memory for these.
constexpr std::string_view unreliable_names = "coll_ftagree_agreement mpi_ft_verbose";

bool is_worth_comparing(std::string_view name) {
  static const std::vector<std::string_view> endings = split(descriptive_endings, " ");
  return !has_word(unreliable_names, name) &&
         std::ranges::none_of(endings, [&](std::string_view end) { return name.ends_with(end); });
}

Values::key_type key_of(const Entry& entry) {
  if (entry.is_parameter()) {
    return {std::string(project_name(entry.project)), entry.name};
  }
  return {entry.written.kind == Kind::launcher_variable ? "launcher" : "env", entry.name};
}

bool is_selection(std::string_view name) {
  const Framework* framework = framework_of(name);
  return framework != nullptr && framework->name == name;
}

std::string text_of(const Entry& entry, const Catalog& terms) {
  const Setting& written = entry.written;
  // A launch here drops the components that this build lacks, but the run may have had them.
  if (entry.is_parameter() && is_selection(written.name) && written.name == entry.name &&
      !written.removes) {
    return rename_value(entry.name, tidy_list(entry.name, written.value), terms.release(), "");
  }
  return written.kind == Kind::forwarded ? "$" + entry.name : entry.value;
}

// Nothing for a switch that stands for one value of another parameter.
std::optional<Entry> translated(const Parameter& parameter, const std::string& value,
                                const Catalog& terms) {
  // Up to 4.x, Open MPI's own parameters include those that went to PRRTE.
  const auto project =
      parameter.project == Project::ompi ? std::nullopt : std::optional(parameter.project);
  std::vector<Entry> entries = translate(
      {{Kind::parameter, project, parameter.name, value, {Source::am_set, ""}}}, terms, true);
  if (entries.empty() || entries.back().spelling == Spelling::shorthand) {
    return std::nullopt;
  }
  return std::move(entries.back());
}

std::string with_prefix_named(std::string value, const std::vector<ProjectInfo>& projects) {
  for (const ProjectInfo& project : projects) {
    if (const std::string prefix = project.path("prefix"); !prefix.empty()) {
      boost::replace_all(value, prefix + "/", "PREFIX/");
    }
  }
  return value;
}

// The order of a selection, such as btl=self,sm, means nothing.
std::set<std::string_view> selected(std::string_view list) {
  const std::vector<std::string_view> components = split(list, "^,");
  return {components.begin(), components.end()};
}

// The project that has the component in `release`: the runtime's frameworks went over to PRRTE.
Project project_in(const Release& release, Project project, const Component& component) {
  const bool of_runtime =
      project == Project::prte ||
      (project == Project::ompi && read_by(component.framework) == ReadBy::runtime);
  return of_runtime ? project_of("plm", release) : project;
}

// Only oshmem_info lists OpenSHMEM's frameworks, and saved output seldom includes it.
bool is_hidden_from(const Catalog& catalog, const Component& component) {
  return has_word("atomic memheap scoll spml sshmem", component.framework) &&
         catalog.components(Project::ompi, "sshmem").empty();
}

// Without those whose info tool `other` lacks.
Values components_of(const Catalog& catalog, const Catalog& other, const Catalog& terms) {
  Values components;
  for (const ProjectInfo& info : catalog.projects()) {
    for (const Component& c : info.components) {
      if (c.loaded() && !is_hidden_from(other, c) &&
          other.covers(project_in(other.release(), info.project, c))) {
        const Project project = project_in(terms.release(), info.project, c);
        const std::string name = rename_value(c.framework, c.name, terms.release(), "");
        components[{std::string(project_name(project)), c.framework + "/" + name}] = {c.version};
      }
    }
  }
  return components;
}

}  // namespace

Values values_of_settings(std::vector<Setting> settings, const Catalog& terms) {
  Diagnostics unused;  // what is wrong with a value is for `amca check` to say
  Values values;
  for (const Resolved& setting : resolve(std::move(settings), terms, {.check = false}, unused)) {
    const Entry& entry = setting.enforced ? *setting.enforced : setting.winner;
    if (entry.effect != Effect::folded) {
      values[key_of(entry)] = {
          text_of(entry, terms),
          entry.is_parameter() ? terms.find(entry.project, entry.name) : nullptr,
          entry.written.origin};
    }
  }
  return values;
}

Values values_of_installation(const Catalog& catalog, const std::vector<Setting>& files,
                              const Catalog& terms) {
  std::vector<std::pair<Project, std::string>> names;
  catalog.for_each_parameter([&](const Parameter& parameter) {
    if (is_worth_comparing(parameter.name)) {
      names.emplace_back(parameter.project, parameter.name);
    }
  });
  const Values from_files = values_of_settings(files, catalog);
  const std::vector<ProjectInfo> projects = catalog.projects();
  Values values;
  for (const auto& [project, name] : names) {
    const Parameter& parameter = *catalog.find(project, name);
    const auto own = translated(parameter, "", catalog);
    if (!own || own->name != name || own->project != project) {
      continue;  // another spelling of a parameter that is listed too
    }
    const auto line = from_files.find(key_of(*own));
    Value value = line == from_files.end() ? Value{parameter.default_value} : line->second;
    if (const auto entry = translated(parameter, value.text, terms)) {
      values.emplace(key_of(*entry),
                     Value{with_prefix_named(entry->value, projects), &parameter, value.origin});
    }
  }
  return values;
}

const Parameter* Change::parameter() const {
  return b && b->parameter != nullptr ? b->parameter : a.value_or(Value{}).parameter;
}

// PRRTE has no levels, but Open MPI 4 had one for the same parameter.
std::optional<int> Change::level() const {
  for (const auto& side : {b, a}) {
    if (side && side->parameter != nullptr && side->parameter->level) {
      return side->parameter->level;
    }
  }
  return std::nullopt;
}

bool mean_the_same(const std::string& name, const Value& a, const Value& b) {
  if (is_selection(name)) {
    return a.text.starts_with('^') == b.text.starts_with('^') &&
           selected(a.text) == selected(b.text);
  }
  if (name.ends_with("_policy") && a.text.find('=') == std::string::npos) {
    return lower(a.text) == lower(b.text);
  }
  // A parameter that is not installed here is most likely a number, if both values read as one.
  const Parameter number{.type = "unsigned_long_long"};
  const bool is_unknown = a.parameter == nullptr && b.parameter == nullptr && !is_in_capitals(name);
  return same_value(is_unknown ? &number : a.parameter, a.text, b.text) ||
         same_value(b.parameter, a.text, b.text);
}

std::vector<Change> changed_values(const Values& a, const Values& b) {
  std::map<Values::key_type, Change> both;
  for (const auto& [key, value] : a) {
    both[key] = {key.first, key.second, value, std::nullopt};
  }
  for (const auto& [key, value] : b) {
    both.try_emplace(key, Change{key.first, key.second, {}, {}}).first->second.b = value;
  }
  std::vector<Change> changes;
  for (auto& [key, change] : both) {
    if (!change.a || !change.b || !mean_the_same(change.name, *change.a, *change.b)) {
      changes.push_back(std::move(change));
    }
  }
  return changes;
}

std::vector<Change> changed_components(const Catalog& a, const Catalog& b, const Catalog& terms) {
  std::vector<Change> changes =
      changed_values(components_of(a, b, terms), components_of(b, a, terms));
  std::erase_if(changes, [](const Change& change) { return change.a && change.b; });
  return changes;
}

}  // namespace amca
