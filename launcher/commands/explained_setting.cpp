#include "launcher/commands/explained_setting.hpp"

#include <algorithm>
#include <tuple>

#include "paramsets/releases/library_variables.hpp"

namespace amca {
namespace {

// A value that is forwarded by name may be a secret, so it is never shown. An exported one that a
// set overrides is shown only if it is known to be for tuning.
GivenValue value_of(const Entry& entry, const Entry& winner) {
  const bool is_overridden_tuning = &entry != &winner && entry.source() == Source::user_default &&
                                    is_library_variable(entry.name);
  if (entry.written.kind == Kind::forwarded && !is_overridden_tuning) {
    return {"$" + entry.name, entry.written.origin};
  }
  const bool has_other_name = entry.name != winner.name;
  return {has_other_name ? entry.written.name + "=" + entry.value : entry.value,
          entry.written.origin};
}

}  // namespace

std::string_view ExplainedSetting::project() const {
  if (entry->is_parameter()) {
    return project_name(entry->project);
  }
  return entry->written.kind == Kind::launcher_variable ? "launcher" : "env";
}

std::vector<ExplainedSetting> explain_settings(const LaunchPlan& plan, const Catalog& catalog) {
  std::vector<ExplainedSetting> explained;
  for (const Resolved& setting : plan.settings) {
    const Entry& winner = setting.winner;
    std::vector<GivenValue> values;
    if (setting.enforced) {
      values.push_back(value_of(*setting.enforced, winner));
    }
    values.push_back(value_of(winner, winner));
    for (const Entry& entry : setting.overridden) {
      values.push_back(value_of(entry, winner));
    }
    explained.push_back(
        {&winner, winner.is_parameter() ? catalog.find(winner.project, winner.name) : nullptr,
         std::move(values)});
  }
  std::ranges::stable_sort(explained, {}, [](const ExplainedSetting& setting) {
    const Entry& entry = *setting.entry;
    return std::tuple(!entry.is_parameter(), entry.project, setting.project(),
                      std::string_view(entry.name));
  });
  return explained;
}

}  // namespace amca
