#include "paramsets/resolve/selection.hpp"

#include <algorithm>
#include <set>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

const Framework* selected_framework(std::string_view name) {
  const Framework* framework = framework_of(name);
  return framework != nullptr && framework->name == name ? framework : nullptr;
}

bool is_gone(const Framework& framework, std::string_view component, const Catalog& catalog) {
  return !framework.has(component, catalog.release()) && framework.ever_had(component) &&
         !catalog.components(project_of(framework.name, catalog.release()), framework.name)
              .has(component);
}

// A component that is built but does not load on this host is installed, and may load on others.
bool is_not_built(const Framework& framework, std::string_view component, const Catalog& catalog) {
  const InstalledComponents installed = catalog.components(Project::ompi, framework.name);
  return catalog.has_whole_build() &&
         project_of(framework.name, catalog.release()) == Project::ompi && !installed.empty() &&
         !installed.has(component) && framework.has(component, catalog.release());
}

std::string absence(const Framework& framework, std::string_view component,
                    const Catalog& catalog) {
  const std::string_view successor =
      is_gone(framework, component, catalog) ? successor_of(framework.name, component) : "";
  return concat({is_gone(framework, component, catalog) ? "" : "this build of ", "Open MPI ",
                 catalog.version().text(), " has no ", framework.name, " component ",
                 quote(component), successor.empty() ? "" : ", whose successor is ", successor});
}

}  // namespace

std::string tidy_list(std::string_view name, const std::string& value) {
  if (value.find_first_of(" \t") == std::string::npos ||
      (selected_framework(name) == nullptr && !name.ends_with("_if_include") &&
       !name.ends_with("_if_exclude"))) {
    return value;
  }
  const std::size_t negation = value.starts_with('^') ? 1 : 0;
  std::vector<std::string_view> items = split(std::string_view(value).substr(negation), ",");
  std::ranges::transform(items, items.begin(), trim);
  return value.substr(0, negation) + join(items, ",");
}

void drop_absent_components(Entry& entry, const Catalog& catalog, bool has_extra_component_path) {
  const Framework* framework = selected_framework(entry.name);
  if (framework == nullptr || entry.value.find('^') != std::string::npos) {
    return;
  }
  const std::vector<std::string_view> named = split(entry.value, ",");
  const auto cannot_load = [&](std::string_view component) {
    return is_gone(*framework, component, catalog) || is_not_built(*framework, component, catalog);
  };
  // Where all would go, check_selection() warns instead: other hosts may have another build.
  const bool drops_unbuilt = !has_extra_component_path && !std::ranges::all_of(named, cannot_load);
  std::vector<std::string_view> kept;
  std::vector<std::string> reasons;
  std::set<std::string_view> seen;
  for (const std::string_view component : named) {
    if (!seen.insert(component).second) {
      continue;
    }
    if (drops_unbuilt ? cannot_load(component) : is_gone(*framework, component, catalog)) {
      reasons.push_back(absence(*framework, component, catalog));
    } else {
      kept.push_back(component);
    }
  }
  if (reasons.empty()) {
    return;
  }
  if (kept.empty()) {
    entry.remarks.push_back(diagnose(
        Severity::error, entry.written,
        join(reasons, "; ") + "; nothing else is listed, and an empty list would allow them all"));
    return;
  }
  entry.value = join(kept, ",");
  entry.remarks.push_back(
      diagnose(Severity::warning, entry.written,
               join(reasons, "; ") + "; using " + printable(entry.name + "=" + entry.value)));
}

Diagnostics check_selection(const Entry& entry, const Catalog& catalog,
                            bool has_extra_component_path) {
  const Framework* framework = selected_framework(entry.name);
  if (framework == nullptr) {
    return {};
  }
  const bool excludes = entry.value.starts_with('^');
  const std::vector<std::string_view> named = split(entry.value, ",^");
  if (entry.value.find('^', entry.value.find_first_not_of('^')) != std::string::npos) {
    return {diagnose(Severity::error, entry.written,
                     "bad value " + quote(entry.written.value) + " for " +
                         quote(entry.written.name) +
                         ": a list either includes or excludes, and '^' stands once, at its start",
                     excludes ? "^" + join(named, ",") : "")};
  }
  Diagnostics diagnostics;
  const InstalledComponents installed = catalog.components(entry.project, entry.name);
  for (const std::string_view component : named) {
    if (diagnostics.size() == limits::printed_diagnostics || installed.has(component)) {
      continue;
    }
    const std::string what = entry.name + " component " + quote(component);
    if (!framework->ever_had(component)) {
      const bool fatal = !excludes && !has_extra_component_path && catalog.covers(entry.project);
      diagnostics.push_back(diagnose(fatal ? Severity::error : Severity::warning, entry.written,
                                     "unknown " + what,
                                     suggest(component, framework->component_names())));
    } else if (!excludes && !has_extra_component_path &&
               is_not_built(*framework, component, catalog)) {
      diagnostics.push_back(
          diagnose(Severity::warning, entry.written,
                   absence(*framework, component, catalog) +
                       ", and MPI_Init stops where one that is listed is missing"));
    } else if (!excludes && !installed.empty() && framework->has(component, catalog.release())) {
      diagnostics.push_back(
          diagnose(Severity::note, entry.written, "this build or this host lacks the " + what));
    }
  }
  return diagnostics;
}

}  // namespace amca
