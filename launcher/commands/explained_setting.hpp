#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/dialects/launch_plan.hpp"
#include "paramsets/catalog/catalog.hpp"

namespace amca {

struct GivenValue {
  std::string text;
  Origin origin;
};

// One parameter or variable, as `amca explain` shows it.
struct ExplainedSetting {
  const Entry* entry;
  const Parameter* parameter;      // none for a plain variable, or a name that is not listed
  std::vector<GivenValue> values;  // the one that counts, then those that it overrode

  // "ompi", "prte" or "pmix"; for a plain variable, "env" or "launcher".
  [[nodiscard]] std::string_view project() const;
};

// By project and name. They point into `plan` and `catalog`.
std::vector<ExplainedSetting> explain_settings(const LaunchPlan& plan, const Catalog& catalog);

// A table of the settings and then the command, for a terminal of 100 columns.
std::string explanation_text(const std::vector<ExplainedSetting>& settings, const LaunchPlan& plan);

}  // namespace amca
