#include "launcher/compare/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::size_t most_rows = 1000;

std::optional<boost::regex> parse_pattern(const std::string& option, const std::string& text,
                                          std::size_t groups, const std::string& need) {
  if (text.empty()) {
    return std::nullopt;
  }
  try {
    boost::regex pattern(text, boost::regex::perl | boost::regex::no_mod_s);
    if (pattern.mark_count() < groups) {
      throw Failure(option + " needs " + need);
    }
    return pattern;
  } catch (const boost::regex_error& error) {
    throw Failure(option + ": " + printable(error.what()));
  }
}

// The whole number in the output, if the group holds only a part of it, as [0-9.]+ does of 1.2e-05.
// A comma that the pattern itself matches is a separator, as in a line of CSV.
std::optional<std::string> longer_number(const std::string& output, const boost::smatch& match,
                                         int group) {
  static const boost::regex start(
      R"((?:(?<![\w.-])-)?(?:\d[\d.]*?(?:(?<=\d),|[eEdD][-+]?)?(?<!\.\.)\d*|(?<![\w.])\.)?\z)");
  static const boost::regex rest(R"((?:\d|[.,]\d|\.?[eEdD][-+]?\d)*)");
  constexpr std::ptrdiff_t longest = 40;
  const boost::ssub_match& number = match[group];
  const std::string text = number.str();
  const bool after_separator =
      text.starts_with(' ') || (number.first != match[0].first && number.first[-1] == ',');
  const bool before_separator =
      text.ends_with(' ') || (number.second != match[0].second && *number.second == ',');
  const std::string before(number.first - std::min(longest, number.first - output.begin()),
                           number.first);
  const std::string after(number.second,
                          number.second + std::min(longest, output.end() - number.second));
  boost::smatch left;
  boost::smatch right;
  boost::regex_search(before, left, start);
  boost::regex_search(after, right, rest);
  const std::string whole =
      (after_separator ? "" : left.str()) + text + (before_separator ? "" : right.str());
  return whole == text ? std::nullopt : std::optional(whole);
}

double number_in(const std::string& output, const boost::smatch& match, int group) {
  std::string text(trim(match.str(group)));
  if (const auto whole = text.empty() ? std::nullopt : longer_number(output, match, group)) {
    throw NoScore(quote(text) + " is only a part of " + quote(*whole));
  }
  // Fortran writes 1.2D-05.
  std::ranges::replace(text, 'D', 'E');
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  // A pattern for numbers also takes the full stop at the end of a sentence.
  if (!std::isnormal(number) || number < 0 || (*end != '\0' && std::string_view(end) != ".")) {
    throw NoScore(quote(trim(match.str(group))) + " is not a positive number");
  }
  return number;
}

}  // namespace

Scorer::Scorer(const std::string& metric, const std::string& rows)
    : metric_(parse_pattern("--metric", metric, 1,
                            "a group round the number, as in 'latency ([-+.0-9eE]+)'")),
      rows_(parse_pattern("--rows", rows, 2,
                          R"(two groups, a row's key and its score, as in '^(\d+) +(\S+)')")) {
  if (metric_ && rows_) {
    throw Failure("--metric and --rows each give the score; use one of them");
  }
}

RowScores Scorer::score(const JobResult& job) {
  if (rows_) {
    return score_rows(job.output);
  }
  if (!metric_) {
    return {job.elapsed.count()};
  }
  boost::smatch match;
  if (!boost::regex_search(job.output, match, *metric_)) {
    throw NoScore("--metric did not match");
  }
  return {number_in(job.output, match, 1)};
}

RowScores Scorer::score_rows(const std::string& output) {
  std::vector<std::string> keys;
  std::map<std::string, double> by_key;
  std::map<std::string, int> times_seen;
  for (boost::sregex_iterator row(output.begin(), output.end(), *rows_), end; row != end; ++row) {
    // A benchmark may print several tables with the same keys.
    std::string key(trim(row->str(1)));
    if (const int times = ++times_seen[key]; times > 1) {
      key += " #" + std::to_string(times);
    }
    by_key[key] = number_in(output, *row, 2);
    keys.push_back(std::move(key));
    if (keys.size() > most_rows) {
      throw NoScore("--rows matched more than " + std::to_string(most_rows) + " times");
    }
  }
  if (keys.empty()) {
    throw NoScore("--rows did not match");
  }
  if (row_keys_.empty()) {
    row_keys_ = std::move(keys);
  }
  RowScores scores;
  for (const std::string& key : row_keys_) {
    const auto row = by_key.extract(key);
    if (!row) {
      throw NoScore("the row " + quote(key) + " is missing");
    }
    scores.push_back(row.mapped());
  }
  if (!by_key.empty()) {
    throw NoScore("the baseline has no row " + quote(by_key.begin()->first));
  }
  return scores;
}

std::string Scorer::description() const {
  if (rows_) {
    return "the geometric mean of the rows " + quote(rows_->str());
  }
  return metric_ ? quote(metric_->str()) : "wall time in seconds";
}

}  // namespace amca
