#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace amca {

// The 30% trimmed mean of a sample, which a few wild runs cannot move, with its standard error.
struct Estimate {
  double mean = 0;
  double error = 0;
  std::size_t freedom = 0;

  // The true mean is above mean + margin() with the chance `risk`, and likewise below.
  [[nodiscard]] double margin(double risk) const;
};

// For two or more values, by Tukey and McLaughlin's method.
Estimate estimate(std::vector<double> values);

// The mean of a few differences between two runs, whose noise is taken from all the `groups` of
// runs together. Nothing where no group has two.
std::optional<Estimate> pooled_estimate(const std::vector<double>& differences,
                                        const std::vector<std::vector<double>>& groups);

double median(std::vector<double> values);
double mean(const std::vector<double>& values);
double geometric_mean(std::vector<double> values);

// A candidate's score over the baseline's, with a 95% interval once there are two pairs of runs.
struct Ratio {
  double value = 1;
  double low = 1;
  double high = 1;
  std::size_t pairs = 0;

  [[nodiscard]] bool has_interval() const { return pairs > 1; }
};

}  // namespace amca
