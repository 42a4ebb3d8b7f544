#pragma once

#include <cstddef>
#include <vector>

namespace amca {

// The 20% trimmed mean of a sample, which a few wild runs cannot move, with its standard error.
struct Estimate {
  double mean = 0;
  double error = 0;
  std::size_t freedom = 0;

  // The true mean is above mean + margin() with the chance `risk`, and likewise below.
  [[nodiscard]] double margin(double risk) const;
};

// For two or more values, by Tukey and McLaughlin's method.
Estimate estimate(std::vector<double> values);

double median(std::vector<double> values);

}  // namespace amca
