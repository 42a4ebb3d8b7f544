#include "launcher/measure/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>

namespace amca {

namespace math = boost::math;

double Estimate::margin(double risk) const {
  return error *
         math::quantile(math::complement(math::students_t(static_cast<double>(freedom)), risk));
}

Estimate estimate(std::vector<double> values) {
  std::ranges::sort(values);
  const auto cut = std::ssize(values) * 3 / 10;
  const std::vector<double> kept(values.begin() + cut, values.end() - cut);
  for (double& value : values) {
    value = std::clamp(value, kept.front(), kept.back());
  }
  const auto all = static_cast<double>(values.size());
  const auto inner = static_cast<double>(kept.size());
  const double squares = std::max(0.0, math::statistics::variance(values)) * all;
  return {math::statistics::mean(kept), std::sqrt(squares / (inner * (inner - 1))),
          kept.size() - 1};
}

std::optional<Estimate> pooled_estimate(const std::vector<double>& differences,
                                        const std::vector<std::vector<double>>& groups) {
  double squares = 0;
  std::size_t freedom = 0;
  for (const std::vector<double>& group : groups) {
    if (group.size() > 1) {
      squares +=
          std::max(0.0, math::statistics::variance(group)) * static_cast<double>(group.size());
      freedom += group.size() - 1;
    }
  }
  if (freedom == 0) {
    return std::nullopt;
  }
  const double variance = 2 * squares / static_cast<double>(freedom * differences.size());
  return Estimate{math::statistics::mean(differences), std::sqrt(variance), freedom};
}

double median(std::vector<double> values) { return math::statistics::median(values); }

double mean(const std::vector<double>& values) { return math::statistics::mean(values); }

double geometric_mean(std::vector<double> values) {
  // A single value must come back to the last digit.
  if (values.size() == 1) {
    return values.front();
  }
  for (double& value : values) {
    value = std::log(value);
  }
  return std::exp(mean(values));
}

}  // namespace amca
