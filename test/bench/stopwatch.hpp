#pragma once

#include <functional>
#include <vector>

#include "launcher/os/exec.hpp"

namespace amca::bench {

struct Subject {
  std::string label;
  Command command;
  std::function<void()> before = [] {};  // not timed
};

// The median time of each subject in milliseconds, over `rounds` shuffled rounds after one to warm
// up. Throws if a subject fails, since a failure would look fast.
std::vector<double> time_side_by_side(const std::vector<Subject>& subjects, int rounds);

}  // namespace amca::bench
