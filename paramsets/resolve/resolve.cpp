#include "paramsets/resolve/resolve.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "paramsets/releases/renames.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/resolve/checks.hpp"
#include "paramsets/resolve/folding.hpp"
#include "paramsets/resolve/merge.hpp"
#include "paramsets/resolve/named_files.hpp"
#include "paramsets/resolve/removals.hpp"
#include "paramsets/resolve/translate.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// The bare launcher would ignore the old name and run, so a bad value must not be translated.
std::optional<Diagnostic> objection_to_renaming(const Entry& entry, const Catalog& catalog) {
  if (!entry.renamed || !faults_only_warn(entry.source())) {
    return std::nullopt;
  }
  Diagnostics faults = check_value(entry, catalog, false);
  faults.insert(faults.end(), entry.remarks.begin(), entry.remarks.end());
  const auto fatal = std::ranges::find(faults, Severity::error, &Diagnostic::severity);
  if (fatal == faults.end()) {
    return std::nullopt;
  }
  return diagnose(Severity::warning, entry.written,
                  quote(entry.written.name) + " is left as it is and has no effect, since as " +
                      entry.variable() + " it would stop the job: " + fatal->message);
}

void drop_objectionable(std::vector<Entry>& entries, const Catalog& catalog,
                        const Objection& objection, Diagnostics& diagnostics) {
  std::erase_if(entries, [&](const Entry& entry) {
    if (entry.effect != Effect::applied) {
      return false;
    }
    auto reason = objection ? objection(entry) : std::nullopt;
    reason = reason ? reason : objection_to_renaming(entry, catalog);
    if (reason) {
      diagnostics.push_back(*reason);
    }
    return reason.has_value();
  });
}

void check_all(const std::vector<Resolved>& settings, const std::vector<Entry>& removals,
               Checker checker, Diagnostics& diagnostics) {
  for (const Entry& removal : removals) {
    std::ranges::move(checker.check(removal), std::back_inserter(diagnostics));
  }
  for (const Resolved& setting : settings) {
    if (!is_ompi_file(setting.winner.source())) {
      std::ranges::move(checker.check(setting.winner), std::back_inserter(diagnostics));
    }
    // A line that lost is still a fault in its file, but it cannot harm this job.
    for (const Entry& entry : setting.overridden) {
      for (Diagnostic& fault : is_set(entry.source()) ? checker.check(entry) : Diagnostics()) {
        fault.severity = std::min(fault.severity, Severity::warning);
        diagnostics.push_back(std::move(fault));
      }
    }
  }
}

void report_remarks(const std::vector<Resolved>& settings, Diagnostics& diagnostics) {
  for (const Resolved& setting : settings) {
    if (!is_ompi_file(setting.winner.source())) {
      std::ranges::copy(setting.winner.remarks, std::back_inserter(diagnostics));
    }
  }
}

// One warning for each file, so that an old file gives a few lines and not a screenful.
void report_no_effect(const std::vector<Resolved>& settings, const Catalog& catalog,
                      Diagnostics& diagnostics) {
  std::map<std::pair<Source, std::string>, std::vector<const Entry*>> by_file;
  for (const Resolved& setting : settings) {
    const Entry& entry = setting.winner;
    if (entry.effect == Effect::none && !entry.is_ignored && !is_ompi_file(entry.source())) {
      by_file[{entry.source(), entry.written.origin.file}].push_back(&entry);
    }
  }
  for (const auto& [file, entries] : by_file) {
    std::vector<std::string> names;
    for (const Entry* entry : entries) {
      const bool for_its_value = is_word_list(entry->name) || entry->name.ends_with("_policy");
      if (names.size() < limits::printed_diagnostics) {
        names.push_back(entry->written.name + (for_its_value ? "=" + printable(entry->value) : ""));
      }
    }
    diagnostics.push_back(diagnose(Severity::warning, entries.front()->written,
                                   "no effect in Open MPI " + catalog.version().text() +
                                       ", which has no equivalent: " + join(names, ", ") +
                                       (names.size() < entries.size() ? " and more" : "")));
  }
}

}  // namespace

std::vector<Resolved> resolve(std::vector<Setting> settings, const Catalog& catalog,
                              const ResolveOptions& options, Diagnostics& diagnostics) {
  const bool has_extra_component_path = std::ranges::any_of(settings, [](const Setting& setting) {
    return setting.name.ends_with("mca_base_component_path") ||
           setting.name.ends_with("mca_component_path");
  });
  std::vector<Entry> entries = translate(std::move(settings), catalog, has_extra_component_path);
  if (!options.translate_inherited) {
    keep_inherited_as_is(entries, catalog, options.slots, diagnostics);
  }
  unfold(entries, traits_of(catalog.release()));
  drop_objectionable(entries, catalog, options.objection, diagnostics);

  std::vector<Entry> removals = take_removals(entries, catalog, diagnostics);
  std::vector<Resolved> resolved = merge(std::move(entries));
  settle_exclusive_pairs(resolved, diagnostics);
  deliver_users_defaults(resolved);
  report_remarks(resolved, diagnostics);
  warn_of_overridden(resolved, catalog, diagnostics);
  if (options.check) {
    check_all(resolved, removals, Checker(catalog, has_extra_component_path), diagnostics);
  }
  apply_removals(std::move(removals), resolved, catalog.release(), diagnostics);

  fold(resolved, traits_of(catalog.release()));
  report_no_effect(resolved, catalog, diagnostics);
  locate_rules_files(resolved);
  return resolved;
}

}  // namespace amca
