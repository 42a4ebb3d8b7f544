#include "paramsets/sets/section_choice.hpp"

#include <algorithm>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool is_assumed(const Section& section, const Origin& heading, SectionSurvey& survey) {
  Conditions needed = survey.assumed;
  for (const VariableCondition& condition : section.variables) {
    needed.insert(condition.text());
  }
  const bool assumed = needed.size() == survey.assumed.size();
  if (survey.seen.insert(describe(heading)).second && !assumed) {
    survey.pending.insert(std::move(needed));
  }
  return assumed;
}

// The variable's value stays out of the note, since it may be a secret.
bool holds_for_caller(const Section& section, const Caller& caller, SetCursor& cursor) {
  std::vector<std::string> met;
  for (const VariableCondition& condition : section.variables) {
    const auto value = caller.find_variable(condition.name);
    if (!condition.holds_for(value)) {
      cursor.report(Severity::note, "this section is skipped: " +
                                        (value ? quote(condition.text()) + " does not hold"
                                               : quote(condition.name) + " is not set"));
      return false;
    }
    met.push_back(quote(condition.text()));
  }
  cursor.report(Severity::note, "this section applies: " + join(met, ", "));
  return true;
}

}  // namespace

bool choose_section(const Section& section, const Version& installed, const Caller& caller,
                    SetCursor& cursor) {
  if (!section.versions.empty() && !installed.is_known()) {
    cursor.report(Severity::warning, "section skipped: the version of Open MPI is not known");
    return false;
  }
  const bool fits_version = std::ranges::all_of(
      section.versions, [&](const VersionCondition& one) { return one.holds_for(installed); });
  if (section.variables.empty()) {
    return fits_version;
  }
  if (!fits_version) {
    cursor.report(Severity::note,
                  "this section is skipped: it is not for Open MPI " + installed.text());
    return false;
  }
  return caller.survey != nullptr ? is_assumed(section, cursor.origin, *caller.survey)
                                  : holds_for_caller(section, caller, cursor);
}

}  // namespace amca
