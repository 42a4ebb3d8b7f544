#include "paramsets/resolve/collective_rules.hpp"

#include "test/support/catch.hpp"

using namespace amca;

namespace {

// "allreduce 2 0 3 | ...", then any fault with its line.
std::string read(const std::string& text, const std::string& version = "5.0.7") {
  const CollectiveRules read = read_collective_rules(text, parse_version(version));
  std::string summary;
  for (const CollectiveRule& rule : read.rules) {
    summary += std::string(rule.collective->name) + " " + std::to_string(rule.ranks) + " " +
               std::to_string(rule.bytes) + " " + rule.algorithm + " | ";
  }
  for (const auto& [label, fault] :
       {std::pair("rejected ", read.rejection), std::pair("misread ", read.misreading)}) {
    summary += fault ? label + std::to_string(fault->line) + ": " + fault->reason : "";
  }
  return summary;
}

}  // namespace

TEST_CASE("a classic rules file is a run of numbers, however it is laid out or saved") {
  const std::string text =
      GENERATE("1 # collectives\n2 # allreduce\n1\n8 # 1 ranks\n2\n0 3 0 0\n4096 4 0 0\n",
               "\xEF\xBB\xBF"
               "1\r\n2\r\n1\r\n8\r\n2\r\n0 3 0 0\r\n4096 4 0 0",
               "1 2 1 8 2\t0, 3, 0, 0; 0x1000 4 0 0 # the end",
               "rule-file-version-2\n1 2 1 8 2\n0 3 0 0 16\n4096 4 0 0\n");
  CHECK(read(text) == "allreduce 8 0 3 | allreduce 8 4096 4 | ");
}

TEST_CASE("a rules file that Open MPI drops is rejected with its line") {
  const auto [text, fault] = GENERATE(table<std::string, std::string>({
      {"", "1: it ends where the number of collectives should follow"},
      {"1\n2\n1\n8\n2\n0 3 0 0\n", "6: it ends where a message size should follow"},
      {"1\n2\n1\n8\n1\n0 3 0", "6: it ends where a segment size should follow"},
      {"1\n22\n", "2: 22 cannot be a collective's number"},
      {"1 2 1 8 1\n0 -3 0 0", "2: -3 cannot be an algorithm"},
      {"1 2 1 8 1\n64 3 0 0", "2: a communicator size's first rule must be for 0 bytes, not 64"},
      {"1 2 9223372036854775807 8 0", "1: it ends where a communicator size should follow"},
      {"{\"collectives\": {}}", "1: it is JSON, which needs Open MPI 6"},
  }));
  CHECK(read(text) == "rejected " + fault);
}

TEST_CASE("the way in which a rules file was saved is named where it is the cause") {
  CHECK_THAT(read("# mine\nrule-file-version-2\n1 2 1 8 1 0 3 0 0"), has("the very start"));
  CHECK_THAT(read("1 # one\r2 1 8 1\r0 3 0 0\r"), has("CR alone"));
}

TEST_CASE("only some releases read a version line") {
  const auto [version, reads] = GENERATE(table<std::string, bool>(
      {{"4.1.7", false}, {"4.1.8", true}, {"5.0.6", false}, {"5.0.7", true}, {"6.0.0", true}}));
  CHECK_THAT(read("rule-file-version-2\n1 2 1 8 1 0 3 0 0", version),
             has(reads ? "allreduce 8 0 3" : "rejected 1: a rule-file-version line needs"));
}

TEST_CASE("rules that Open MPI takes otherwise than they were meant are pointed out") {
  const auto [text, fault] = GENERATE(table<std::string, std::string>({
      {"1 2 1 8 1\n0 3 0 0\n4096 4 0 0", "allreduce 8 0 3 | misread 3: nothing is read"},
      {"1 2 1 8 2\n0 3 0 0\n64k 4 0 0", "8 64 4 | misread 3: '64k' is read as 64"},
      {"1 2 1 8 3\n0 3 0 0\n64 4 0 0\n8 1 0 0", "misread 4: message sizes must rise"},
      {"2\n2 1 8 1 0 3 0 0\n2 1 4 1 0 1 0 0", "allreduce 4 0 1 | misread 3: these rules for"},
  }));
  CHECK_THAT(read(text), has(fault));
}

TEST_CASE("Open MPI 6 reads rules in JSON") {
  CHECK(read(R"({"collectives": {"reduce": [{"comm_size_min": 4, "comm_size_max": "inf",
                 "rules": [{"alg": 1}, {"msg_size_min": 512, "alg": "binomial"}]}]}})",
             "6.0.0") == "reduce 4 0 1 | reduce 4 512 binomial | ");
  CHECK_THAT(read(R"({"collectives": {"Reduce": []}})", "6.0.0"), has("no collective 'Reduce'"));
  CHECK_THAT(read(R"({"collectives": {"reduce": [{}]}})", "6.0.0"), has("'rules' not found"));
  CHECK_THAT(read(R"({"collectives": {"reduce": [{"rules": [{"alg": 1e80}]}]}})", "6.0.0"),
             has("1e+80 is no whole number"));
  CHECK_THAT(read("{\n\"collectives\": {", "6.0.0"), has("rejected 0: parse error at line 2"));
}
