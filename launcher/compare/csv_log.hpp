#pragma once

#include <fstream>
#include <string>

#include "launcher/compare/comparison.hpp"

namespace amca {

// The file of --csv. Each run is written as it ends, so a killed allocation loses only the last.
class CsvLog {
 public:
  // Does nothing for an empty `path`. Throws Failure.
  CsvLog(std::string path, bool with_rows);

  void add_last_run(const Comparison& comparison);

  // Throws Failure if anything was lost. A full disk is no reason to stop measuring before.
  void check() const;

 private:
  std::string path_;
  bool with_rows_;
  std::ofstream file_;
};

}  // namespace amca
