#pragma once

#include <string>
#include <vector>

#include "launcher/measure/measuring_options.hpp"

namespace amca {

struct CompareOptions {
  std::vector<std::string> tries;
  std::vector<std::string> try_sets;
  std::string metric;
  std::string rows;
  bool higher = false;
  Seed seed;
  TimeLimit timeout;
  TimeLimit budget;
  fs::path csv;
  fs::path save;
  bool json = false;
};

}  // namespace amca
