#pragma once

#include <boost/regex.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "launcher/measure/rounds.hpp"
#include "launcher/measure/runner.hpp"

namespace amca {

// what() says why.
struct NoScore : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Scores jobs by --rows, by --metric or else by their wall time.
class Scorer {
 public:
  // Takes the texts of the two options, which may be empty. Throws Failure.
  Scorer(const std::string& metric, const std::string& rows);

  // The first job that has a score fixes the rows that all others must have. Throws NoScore.
  RowScores score(const JobResult& job);

  // Empty without --rows.
  [[nodiscard]] const std::vector<std::string>& row_keys() const { return row_keys_; }

  // What a score is, in a few words.
  [[nodiscard]] std::string description() const;

 private:
  RowScores score_rows(const std::string& output);

  std::optional<boost::regex> metric_;
  std::optional<boost::regex> rows_;
  std::vector<std::string> row_keys_;
};

}  // namespace amca
