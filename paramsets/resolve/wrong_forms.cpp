#include "paramsets/resolve/wrong_forms.hpp"

#include <algorithm>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/releases/known_names.hpp"
#include "paramsets/releases/library_variables.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Other programs have an MCA too, such as PaRSEC with PARSEC_MCA_, so these are listed.
constexpr std::string_view wrong_prefixes =
    "prrte_mca_ prte_mca_ pmix_mca_ ompi_mca_ orte_mca_ opal_mca_ oshmem_mca_ omp_mca_ mpi_mca_ "
    "opmi_mca_ openmpi_mca_ open_mpi_mca_ pmi_mca_ mca_";

// The variable that would set the parameter `name` in this release; empty if there is no such one.
std::string variable_for(std::string_view name, const Catalog& catalog) {
  if (const auto renamed = rename(name, "1", catalog.release());
      renamed && !renamed->shorthand && known_project(renamed->project, renamed->name, catalog)) {
    return concat({variable_prefix(renamed->project), renamed->name});
  }
  const auto project = known_project(std::nullopt, name, catalog);
  return project ? concat({variable_prefix(*project), name}) : "";
}

// A single word such as `display` or `state` may well be a program's own variable.
bool looks_like_a_parameter(std::string_view name) {
  return !is_in_capitals(name) &&
         (name.find('_') != std::string_view::npos || has_word("pml btl mtl coll osc", name));
}

// A component that does not load on this host lists none of its parameters.
bool is_certainly_unknown(const Entry& entry, const Catalog& catalog) {
  if (!catalog.covers(entry.project) || known_project(entry.project, entry.name, catalog)) {
    return false;
  }
  const Framework* framework = framework_of(entry.name);
  if (framework == nullptr) {
    return true;
  }
  const std::string_view component = framework->component_of(entry.name);
  const InstalledComponents installed = catalog.components(entry.project, framework->name);
  return component.empty() ? !installed.empty() : installed.has_loaded(component);
}

}  // namespace

std::string_view after_wrong_prefix(std::string_view variable) {
  const std::size_t mca = std::min(variable.find("MCA_"), variable.find("mca_"));
  if (mca != std::string_view::npos && !project_of_variable(variable) &&
      has_word(wrong_prefixes, lower(variable.substr(0, mca + 4)))) {
    return variable.substr(mca + 4);
  }
  constexpr std::string_view without_mca = "OMPI_";
  const bool lacks_mca = variable.starts_with(without_mca) && !project_of_variable(variable) &&
                         !is_in_capitals(variable);
  return lacks_mca ? variable.substr(without_mca.size()) : std::string_view();
}

void check_variable_form(Entry& entry, const Job& job, Diagnostics& diagnostics) {
  std::string message;
  std::string meant;
  if (looks_like_a_parameter(entry.name) && !job.gives(entry.name) &&
      !variable_for(entry.name, job.catalog()).empty()) {
    message = " does nothing as a plain variable, but there is a parameter of that name";
    meant = is_set(entry.source()) ? entry.name + " = VALUE" : "--mca " + entry.name + " VALUE";
  } else if (const std::string name = lower(after_wrong_prefix(entry.name)); !name.empty()) {
    message = " does nothing: its prefix is none of OMPI_MCA_, PRTE_MCA_ and PMIX_MCA_";
    // Scripts for several releases set a parameter under each prefix that they can think of.
    meant = job.gives(name) ? "" : variable_for(name, job.catalog());
  }
  if (!meant.empty()) {
    diagnostics.push_back(
        diagnose(Severity::warning, entry.written, quote(entry.name) + message, std::move(meant)));
    entry.effect = Effect::idle;
  }
}

void check_env_list(const Setting& list, const Job& job, Diagnostics& diagnostics) {
  const std::vector<std::string_view> items = split(list.value, ",");
  for (std::size_t i = 1; i < items.size(); ++i) {
    const std::string_view item = trim(items[i]);
    const std::string_view name = item.substr(0, item.find_first_of("=;"));
    const bool assigns = item.substr(name.size()).starts_with('=') && is_in_capitals(name) &&
                         list.value.find(';') == std::string::npos;
    // With a comma for the delimiter, it has become a variable of its own.
    if ((assigns || is_library_variable(name)) && !job.gives(name)) {
      diagnostics.push_back(diagnose(
          Severity::warning, list,
          quote(name) + " is not set, but becomes part of the value before it: " + list.name +
              " separates variables with ';', not ','"));
      return;
    }
  }
}

std::optional<Diagnostic> check_own_file_line(Entry& entry, const Catalog& catalog) {
  if (!entry.is_parameter() ||
      (entry.effect != Effect::none && !is_certainly_unknown(entry, catalog))) {
    return std::nullopt;
  }
  // mpirun hands PMIx its parameters from the user's file, as it does those from the environment.
  if (entry.source() == Source::user_file && with_prrte.contains(catalog.release()) &&
      entry.is_ignored && read_by(entry.name) == ReadBy::pmix) {
    return std::nullopt;
  }
  entry.effect = Effect::none;
  return diagnose(
      Severity::note, entry.written,
      concat({"Open MPI ", catalog.version().text(), " ignores ", quote(entry.written.name),
              entry.is_ignored ? " in this file; put it in a set, where amca translates it"
                               : ": it has no such parameter"}));
}

}  // namespace amca
