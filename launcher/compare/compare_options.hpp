#pragma once

#include <string>
#include <vector>

namespace amca {

struct CompareOptions {
  std::vector<std::string> tries;
  std::vector<std::string> try_sets;
  std::string metric;
  bool higher = false;
  std::string seed;
  std::string timeout;
  std::string budget;
  std::string csv;
  std::string save;
  bool json = false;
};

}  // namespace amca
