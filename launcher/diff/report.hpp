#pragma once

#include <string>
#include <vector>

#include "launcher/diff/changes.hpp"
#include "launcher/diff/side.hpp"
#include "launcher/output/json.hpp"

namespace amca {

struct Difference {
  const Side& a;
  const Side& b;
  std::vector<Change> values;
  std::vector<Change> components{};
};

std::string difference_text(const Difference& difference);
Json difference_json(const Difference& difference);

}  // namespace amca
