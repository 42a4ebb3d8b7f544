#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/measure/statistics.hpp"
#include "launcher/output/json.hpp"

// Showing ratios to the baseline.
namespace amca {

// Three cells for a table: "0.750", "0.71 to 0.79" and a plot, or blanks without a ratio.
class RatioColumns {
 public:
  // The plot's axis is logarithmic, has the baseline in its middle, and fits all of `ratios`.
  explicit RatioColumns(const std::vector<Ratio>& ratios);

  // Each gives `before`, the three cells and `after` as one row.
  [[nodiscard]] std::vector<std::string> headings(std::vector<std::string> before,
                                                  const std::string& after) const;
  [[nodiscard]] std::vector<std::string> row(std::vector<std::string> before,
                                             const std::optional<Ratio>& ratio,
                                             const std::string& after) const;

 private:
  [[nodiscard]] std::string plot(const Ratio& ratio) const;

  double axis_end_;
};

// Empty without an interval.
std::string interval_text(const Ratio& ratio);

// Sets the keys "ratio" and "interval", to null where there is none.
void add_ratio(Json& object, const std::optional<Ratio>& ratio);

}  // namespace amca
