#pragma once

#include <cmath>
#include <cstdint>
#include <random>

namespace amca::test {

// A shared machine: 7% noise, a speed that wanders and swings, and one run in ten disturbed.
class NoisyMachine {
 public:
  explicit NoisyMachine(std::uint64_t seed) : random_(seed) {}

  double time(double true_time) {
    wander_ += 0.01 * normal_(random_);
    const double swing = 0.1 * std::sin(++runs_ / 20.0);
    const double disturbance = uniform_(random_) < 0.1 ? 1.5 + 2.5 * uniform_(random_) : 1;
    return true_time * disturbance * std::exp(wander_ + swing + 0.07 * normal_(random_));
  }

  [[nodiscard]] int runs() const { return runs_; }

 private:
  std::mt19937_64 random_;
  std::normal_distribution<double> normal_;
  std::uniform_real_distribution<double> uniform_;
  double wander_ = 0;
  int runs_ = 0;
};

}  // namespace amca::test
