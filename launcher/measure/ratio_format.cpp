#include "launcher/measure/ratio_format.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>

namespace amca {
namespace {

constexpr double axis_margin = 1.25;
constexpr long half_width = 12;

}  // namespace

RatioColumns::RatioColumns(const std::vector<Ratio>& ratios) : axis_end_(axis_margin) {
  for (const Ratio& ratio : ratios) {
    axis_end_ = std::max(axis_end_, axis_margin * std::max(ratio.value, 1 / ratio.value));
  }
}

std::vector<std::string> RatioColumns::headings(std::vector<std::string> before,
                                                const std::string& after) const {
  const std::string axis =
      fmt::format("{0:<{2}.2f}1{1:>{2}.2f}", 1 / axis_end_, axis_end_, half_width);
  before.insert(before.end(), {"RATIO", "95% INTERVAL", axis, after});
  return before;
}

std::vector<std::string> RatioColumns::row(std::vector<std::string> before,
                                           const std::optional<Ratio>& ratio,
                                           const std::string& after) const {
  before.insert(before.end(),
                {ratio ? fmt::format("{:.3f}", ratio->value) : "-",
                 ratio ? interval_text(*ratio) : "", ratio ? plot(*ratio) : "", after});
  return before;
}

std::string RatioColumns::plot(const Ratio& ratio) const {
  const auto column = [&](double value) {
    const double offset = std::clamp(std::log(value) / std::log(axis_end_), -1.0, 1.0);
    return static_cast<std::size_t>(half_width + std::lround(offset * half_width));
  };
  std::string line(2 * half_width + 1, ' ');
  const std::size_t length = column(ratio.high) - column(ratio.low) + 1;
  line.replace(column(ratio.low), length, length, '-');
  line[half_width] = '|';
  line[column(ratio.value)] = 'o';
  return line;
}

std::string interval_text(const Ratio& ratio) {
  return ratio.has_interval() ? fmt::format("{:.3g} to {:.3g}", ratio.low, ratio.high) : "";
}

void add_ratio(Json& object, const std::optional<Ratio>& ratio) {
  object["ratio"] = ratio ? Json(ratio->value) : Json();
  object["interval"] = ratio && ratio->has_interval() ? Json{ratio->low, ratio->high} : Json();
}

}  // namespace amca
