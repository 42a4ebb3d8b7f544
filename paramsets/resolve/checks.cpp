#include "paramsets/resolve/checks.hpp"

#include <algorithm>

#include "paramsets/catalog/values.hpp"
#include "paramsets/releases/frameworks.hpp"
#include "paramsets/releases/known_names.hpp"
#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/resolve/selection.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// No info tool of Open MPI 5 knows the old parameters that fold, but their types are plain.
const Parameter* parameter_of(const Entry& entry, const Catalog& catalog) {
  const Fold* fold = find_fold(entry.name);
  if (fold == nullptr) {
    return catalog.find(entry.project, entry.name);
  }
  static const std::array<Parameter, 3> plain = {
      {{.type = "bool"}, {.type = "int"}, {.type = "string"}}};
  if (!fold->word.ends_with('=')) {
    return &plain.at(0);
  }
  return &plain.at(fold->word == "pe=" ? 1 : 2);
}

// A deprecated synonym is simply renamed, which has its own note.
std::optional<Diagnostic> check_deprecation(const Entry& entry, const Catalog& catalog) {
  const Parameter* parameter = catalog.find(entry.project, entry.name);
  if (parameter == nullptr || !parameter->deprecated || !parameter->synonym_of.empty()) {
    return std::nullopt;
  }
  return diagnose(Severity::warning, entry.written,
                  quote(entry.written.name) + " is deprecated and will go away");
}

}  // namespace

Diagnostics check_value(const Entry& entry, const Catalog& catalog, bool has_extra_component_path) {
  Diagnostics diagnostics = check_selection(entry, catalog, has_extra_component_path);
  auto fault = policy_fault(entry);
  // A newer release may well have a word that the tables lack.
  const Severity severity =
      fault && is_newer_than_tables(catalog.release()) ? Severity::note : Severity::error;
  if (const Parameter* parameter = parameter_of(entry, catalog); parameter != nullptr && !fault) {
    fault = value_fault(*parameter, entry.value);
  }
  if (fault) {
    diagnostics.push_back(diagnose(severity, entry.written,
                                   "bad value " + quote(entry.written.value) + " for " +
                                       quote(entry.written.name) + ": " + fault->reason,
                                   fault->suggestion));
  }
  return diagnostics;
}

Diagnostics Checker::check(const Entry& entry) {
  if (!entry.is_parameter() || entry.spelling == Spelling::copy || entry.effect == Effect::none) {
    return {};
  }
  Diagnostics diagnostics = check_value(entry, catalog_, has_extra_component_path_);
  if (auto about_name = parameter_of(entry, catalog_) != nullptr
                            ? check_deprecation(entry, catalog_)
                            : check_unlisted_name(entry)) {
    diagnostics.push_back(std::move(*about_name));
  }
  return diagnostics;
}

std::optional<Diagnostic> Checker::check_unlisted_name(const Entry& entry) {
  const Release& release = catalog_.release();
  if (is_word_list(entry.name) || unlisted_project(entry.project, entry.name, release)) {
    return std::nullopt;
  }
  const std::string name = quote(entry.written.name);
  if (!catalog_.covers(entry.project)) {
    return diagnose(Severity::note, entry.written,
                    name + " is not checked: there is no list of " +
                        std::string(project_name(entry.project)) + " parameters");
  }
  if (const Framework* framework = framework_of(entry.name)) {
    const std::string_view component = framework->component_of(entry.name);
    const InstalledComponents installed = catalog_.components(entry.project, framework->name);

    const bool lacks_framework =
        installed.empty() && catalog_.find(entry.project, framework->name) == nullptr;
    if (project_of(entry.name, release) == entry.project &&
        (lacks_framework || (!component.empty() && !installed.has_loaded(component)))) {
      return diagnose(Severity::note, entry.written,
                      name + " is not checked: this build or this host lacks " +
                          std::string(framework->name) + (component.empty() ? "" : " ") +
                          std::string(component));
    }
  }
  if (const auto elsewhere = known_project(std::nullopt, entry.name, catalog_)) {
    return diagnose(Severity::warning, entry.written,
                    name + " does nothing in " + std::string(project_name(entry.project)) +
                        "; it is a parameter of " + std::string(project_name(*elsewhere)));
  }
  return diagnose(Severity::warning, entry.written, "unknown parameter " + name,
                  suggest_name(entry));
}

std::string Checker::suggest_name(const Entry& entry) {
  if (++suggestions_ > limits::suggestions) {
    return {};
  }
  if (!speller_) {
    std::vector<std::string> names;
    catalog_.for_each_parameter(
        [&](const Parameter& parameter) { names.push_back(parameter.name); });
    std::ranges::sort(names);
    speller_.emplace().learn(names);
    speller_->learn(unlisted_names(catalog_.release()));
    speller_->learn(renamed_names());
  }
  const std::string& written = entry.written.name;
  // A typo under an old prefix is closest to its parameter once the prefix is renamed.
  for (const std::string& typed : {entry.name, written}) {
    if (std::string suggestion = speller_->suggest(typed); !suggestion.empty()) {
      return suggestion;
    }
  }
  return is_in_capitals(written) && !is_inherited(entry.source())
             ? "-x " + written + "=" + entry.written.value
             : "";
}

}  // namespace amca
