#pragma once

#include <string>

#include "launcher/compare/runner.hpp"

namespace amca {

// On stderr: a bar on a terminal, and a line for each run in a log.
class Progress {
 public:
  explicit Progress(bool quiet);

  void starting(const Turn& turn, const std::string& label,
                std::optional<Seconds> budget_left) const;
  void finished(const Run& run, const std::string& label);

 private:
  bool quiet_;
  bool terminal_;
  std::size_t runs_ = 0;
  std::size_t failures_ = 0;
  Seconds elapsed_{};
};

}  // namespace amca
