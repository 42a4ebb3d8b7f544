#include "launcher/compare/scoring.hpp"

#include <spdlog/fmt/fmt.h>

#include "test/support/catch.hpp"

using namespace amca;

namespace {

// The scores of a job that printed `output`, or why it has none.
std::string scores_of(Scorer& scorer, const std::string& output) {
  try {
    return fmt::format("{}", fmt::join(scorer.score({.output = output}), " "));
  } catch (const NoScore& reason) {
    return reason.what();
  }
}

}  // namespace

TEST_CASE("a score is a whole number of the output, never a part of one") {
  struct Case {
    std::string metric, output, score;
  };
  const Case test = GENERATE(
      Case{"t ([-+.0-9eE]+)", "t 1.2e-05 s", "1.2e-05"}, Case{R"(t (\S+))", "t 1.5D+02", "150"},
      Case{"t ([0-9.]+)", "t 12us", "12"}, Case{"t ([0-9.]+)", "It took t 1.5.", "1.5"},
      Case{"t ([0-9.]+)", "t 12 elements", "12"}, Case{"t ([0-9.]+)", "t 3, then 4", "3"},
      Case{R"((\d+) s)", "time.....12 s", "12"}, Case{R"((\d+) s)", "rank-12 s", "12"},
      Case{R"(^\d+,([0-9.]+),)", "8,2.5,100", "2.5"}, Case{R"(t (\s*\d+\s*))", "t  5 6", "5"},
      Case{"t ([0-9.]+)", "t 1.2e-05", "'1.2' is only a part of '1.2e-05'"},
      Case{"t ([0-9.]+)", "t 1.2D+03", "'1.2' is only a part of '1.2D+03'"},
      Case{R"(t (\d+))", "t 1.75", "'1' is only a part of '1.75'"},
      Case{"t ([0-9.]+)", "t 1,234.5", "'1' is only a part of '1,234.5'"},
      Case{"([0-9.]+) s", "t 1,234.5 s", "'234.5' is only a part of '1,234.5'"},
      Case{"([0-9.]+) s", "t 1.2e-05 s", "'05' is only a part of '1.2e-05'"},
      Case{R"((\d+) s)", "t .5 s", "'5' is only a part of '.5'"},
      Case{R"((\d+) s)", "t 10.5 s", "'5' is only a part of '10.5'"},
      Case{R"(.*(\d+))", "t 123", "'3' is only a part of '123'"},
      Case{"([0-9.]+) s", "t -4 s", "'4' is only a part of '-4'"},
      Case{R"(t (\S+))", "t 0.00", "'0.00' is not a positive number"});
  Scorer scorer(test.metric, "");
  CAPTURE(test.metric, test.output);
  CHECK(scores_of(scorer, test.output) == test.score);
}

TEST_CASE("every run must have the rows of the first, in any order") {
  Scorer scorer("", R"(^(\d+) +(\S+))");
  CHECK(scores_of(scorer, "# Size Latency\n") == "--rows did not match");
  CHECK(scores_of(scorer, "# Size Latency\n1 0.5\r\n2 0.75\n1 3\n") == "0.5 0.75 3");
  CHECK(scorer.row_keys() == std::vector<std::string>{"1", "2", "1 #2"});
  CHECK(scores_of(scorer, "2 8\n1 7\n1 9\n") == "7 8 9");
  CHECK(scores_of(scorer, "1 7\n1 9\n") == "the row '2' is missing");
  CHECK(scores_of(scorer, "1 7\n1 9\n2 1\n4 1\n") == "the baseline has no row '4'");
}
