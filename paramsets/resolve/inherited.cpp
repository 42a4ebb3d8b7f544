#include "paramsets/resolve/inherited.hpp"

#include <algorithm>
#include <set>

#include "paramsets/catalog/values.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Words that stop the job in a release that does not know them, so translating them is safe.
struct FatalWords {
  std::string_view parameters;
  std::string_view words;
};

constexpr auto fatal_words = std::to_array<FatalWords>({
    {"btl", "sm openib"},
    {"io", "romio romio314 romio321 romio341"},
    {"osc", "pt2pt"},
    {"plm", "rsh ssh"},
    {"rmaps_default_mapping_policy hwloc_default_binding_policy", "socket"},
});

bool has_fatal_word(const Entry& entry) {
  const std::string value = lower(entry.written.value);
  return entry.value != entry.written.value && entry.spelling != Spelling::shorthand &&
         std::ranges::any_of(fatal_words, [&](const FatalWords& row) {
           return has_word(row.parameters, entry.name) &&
                  std::ranges::any_of(split(value, ",:"), [&](std::string_view word) {
                    return has_word(row.words, word);
                  });
         });
}

bool only_allows_oversubscription(const Entry& entry) {
  if (entry.name == "rmaps_base_oversubscribe") {
    return parse_bool(lower(entry.value)).value_or(false);
  }
  return mapping_policy.has_name(entry.name) && lower(entry.value) == ":oversubscribe";
}

// The parameters that something else sets in this release's own terms. Scripts for several releases
// often export both spellings.
std::set<std::string> set_otherwise(const std::vector<Entry>& entries) {
  std::set<std::string> names;
  for (const Entry& entry : entries) {
    const bool ignored = entry.source() == Source::environment && entry.renamed;
    if (entry.source() >= Source::outer_amca && !ignored) {
      names.insert(entry.name);
      if (mapping_policy.has_name(entry.name) &&
          lower(entry.value).find(":over") != std::string::npos) {
        names.emplace("rmaps_base_oversubscribe");
      }
    }
  }
  return names;
}

// mpirun 5 gives its ranks OMPI_MCA_gds as PMIX_MCA_gds by itself.
bool is_copied_by_launcher(const Entry& entry, const Catalog& catalog) {
  return entry.project == Project::pmix && traits_of(catalog.release()).has_prrte;
}

Diagnostic report_ignored(Severity severity, const std::vector<const Entry*>& entries,
                          const Catalog& catalog) {
  std::vector<std::string> names;
  for (const Entry* entry : entries) {
    if (names.size() < limits::printed_diagnostics) {
      names.push_back(written_variable(entry->written));
    }
  }
  const char* them = entries.size() == 1 ? "it" : "them";
  return diagnose(severity, entries.front()->written,
                  concat({"Open MPI ", catalog.version().text(), " ignores ", join(names, ", "),
                          names.size() < entries.size() ? " and more" : "", "; to apply ", them,
                          ", put ", them, " in a set, or set AMCA_TRANSLATE_ENV=1"}));
}

}  // namespace

void keep_inherited_as_is(std::vector<Entry>& entries, const Catalog& catalog,
                          const std::function<Slots()>& slots, Diagnostics& diagnostics) {
  std::optional<std::set<std::string>> covered;
  std::vector<const Entry*> missed;
  std::vector<const Entry*> harmless;
  for (Entry& entry : entries) {
    if (entry.source() != Source::environment || !entry.is_parameter()) {
      continue;
    }
    if (!entry.renamed || entry.effect == Effect::none) {
      entry.as_inherited = !has_fatal_word(entry);
      if (entry.as_inherited && entry.spelling != Spelling::shorthand) {
        entry.value = entry.written.value;
        entry.remarks.clear();
      }
      continue;
    }
    // Open MPI 5 stops pinning ranks wherever it may oversubscribe, even in a job that fits.
    const Slots room = only_allows_oversubscription(entry) ? slots() : Slots::unknown;
    if (room == Slots::too_few) {
      continue;
    }
    if (!covered) {
      covered = set_otherwise(entries);
    }
    if (!is_copied_by_launcher(entry, catalog)) {
      (room == Slots::enough || covered->contains(entry.name) ? harmless : missed)
          .push_back(&entry);
    }
    entry.ignore();
    entry.as_inherited = true;
  }
  if (!missed.empty()) {
    diagnostics.push_back(report_ignored(Severity::warning, missed, catalog));
  }
  if (!harmless.empty()) {
    diagnostics.push_back(report_ignored(Severity::note, harmless, catalog));
  }
}

}  // namespace amca
