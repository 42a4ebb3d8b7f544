#pragma once

#include "test/support/sandbox.hpp"

namespace amca::test {

// A sandbox with the real Open MPI that ctest chose first on PATH, and $PROBE for its rank_probe.
class RealMpi : public Sandbox {
 public:
  RealMpi();

  [[nodiscard]] bool is_v5() const { return v5_; }

  // Requires success, and gives the sorted lines of the output, joined by " | ".
  [[nodiscard]] std::string ranks(const std::string& script) const;

 private:
  bool v5_;
};

// What ranks() gives where each of `count` ranks gives these `answers`.
std::string in_all(int count, const std::vector<std::string>& answers);

}  // namespace amca::test
