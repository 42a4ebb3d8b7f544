#pragma once

#include "launcher/compare/comparison.hpp"
#include "launcher/compare/csv_log.hpp"
#include "launcher/compare/replayed_input.hpp"
#include "launcher/measure/progress.hpp"

namespace amca {

// What all runs of a comparison share.
struct RunSetup {
  const Runner& runner;
  Seconds timeout;  // zero to derive one from the baseline
  ReplayedInput& input;
  CsvLog& csv;
  Progress progress;
};

// Runs the candidates' plans in rounds, and fills in the comparison's runs and findings.
void run_comparison(Comparison& comparison, const RunSetup& setup);

}  // namespace amca
