#pragma once

#include <string>

#include "paramsets/releases/gates.hpp"
#include "paramsets/resolve/job.hpp"

namespace amca {

// A gate whose conditions all hold for one setting.
struct ClosedGate {
  const Gate* gate;
  std::string cause;  // the parameter that its first condition is about, or empty
};

// The first gate that holds for `entry` in `job`, among those with a verdict that `admits` takes.
std::optional<ClosedGate> find_closed_gate(const Entry& entry, const Job& job,
                                           bool (*admits)(Verdict));

}  // namespace amca
