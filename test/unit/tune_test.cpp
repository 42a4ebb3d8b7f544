#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <functional>

#include "launcher/os/failure.hpp"
#include "launcher/tune/method.hpp"
#include "launcher/tune/rule_table.hpp"
#include "launcher/tune/session.hpp"
#include "paramsets/resolve/collective_rules.hpp"
#include "test/support/catch.hpp"
#include "test/support/noisy_machine.hpp"

using namespace amca;
using namespace amca::tune;

namespace {

struct Crash {};

// A job of four ranks. Algorithm 0 is Open MPI's own choice.
class SimulatedJobs : public Ranks {
 public:
  explicit SimulatedJobs(std::uint64_t seed) : seed_(seed), machine_(seed) {}

  std::function<double(int algorithm, Bytes bytes)> true_time = [](int, Bytes) { return 1.0; };
  std::function<bool(int algorithm, Bytes bytes)> is_right = [](int, Bytes) { return true; };
  int jobs = 0;
  Heap last_heap = Heap::keeps;

  // Five algorithms, named "1" to "5", for each of `collectives`.
  Tuning tune(const std::vector<std::string>& collectives, Bytes max_size) {
    Task search{.max_size = max_size, .seed = seed_ * 100};
    for (const std::string& collective : collectives) {
      search.candidates.push_back({collective, {{1, "1"}, {2, "2"}, {3, "3"}, {4, "4"}, {5, "5"}}});
    }
    return search_and_confirm(search, std::bind_front(&SimulatedJobs::launch, this));
  }

 private:
  JobFault launch(const Task& task, const Tuning& /*tuning*/, const ReportReceiver& receive) {
    ++jobs;
    rules_ = task.proposals;
    try {
      carry_out(task, {4, {"host"}}, *this, [&](const std::string& kind, nlohmann::json report) {
        report["kind"] = kind;
        receive(report);
      });
    } catch (const Crash&) {
      return {false, "crashed"};
    }
    return {};
  }

  [[nodiscard]] int algorithm_of(const TunedCollective& collective, Selector selector,
                                 Bytes bytes) const {
    const auto rule = std::ranges::find_if(rules_, [&](const Decision& d) {
      return d.collective == collective.name && d.sizes.front().bytes <= bytes &&
             bytes < 2 * d.sizes.back().bytes;
    });
    return selector.by == Selector::By::settings && rule != rules_.end() ? rule->algorithm.number
                                                                         : selector.algorithm;
  }

  double time(const TunedCollective& collective, Selector selector, Bytes bytes, int /*calls*/,
              Heap heap) override {
    last_heap = heap;
    return machine_.time(true_time(algorithm_of(collective, selector, bytes), bytes));
  }

  std::string check(const TunedCollective& collective, Selector selector, Bytes bytes,
                    CheckScope /*scope*/) override {
    return is_right(algorithm_of(collective, selector, bytes), bytes) ? "" : "in place";
  }

  std::uint64_t seed_;
  test::NoisyMachine machine_;
  std::vector<Decision> rules_;
};

// Such as "8:2 16+:3", where + marks a rule that reaches the next size.
std::string rules_of(const Tuning& tuning) {
  std::vector<Decision> rules = tuning.with(Verdict::confirmed);
  std::ranges::sort(rules, {}, [](const Decision& rule) { return rule.sizes.front().bytes; });
  std::string text;
  for (const Decision& rule : rules) {
    text += fmt::format("{}{}{}:{}", text.empty() ? "" : " ", rule.sizes.front().bytes,
                        rule.upper_end.bytes > 0 ? "+" : "", rule.algorithm.name);
  }
  return text;
}

// The algorithm that Open MPI finds in the file `text`.
std::string looked_up(const std::string& text, Bytes ranks, Bytes bytes) {
  const CollectiveRules read = read_collective_rules(text, {4, 1, 4});
  REQUIRE_FALSE((read.rejection || read.misreading));
  Bytes communicator = read.rules.at(0).ranks;
  std::string algorithm;
  for (const CollectiveRule& rule : read.rules) {
    communicator = rule.ranks <= ranks ? rule.ranks : communicator;
    algorithm = rule.ranks == communicator && rule.bytes <= bytes ? rule.algorithm : algorithm;
  }
  return algorithm;
}

}  // namespace

TEST_CASE("equal algorithms get any rule in at most 5% of whole tunings") {
  constexpr int tunings = 100;
  int with_rules = 0;
  for (std::uint64_t seed = 0; seed < tunings; ++seed) {
    const Tuning tuning =
        SimulatedJobs(seed).tune({"allreduce", "bcast", "barrier", "reduce", "alltoall",
                                  "allgather", "reduce_scatter", "reduce_scatter_block"},
                                 1 << 20);
    REQUIRE(tuning.decisions.size() == 7 * 19 + 1);
    with_rules += rules_of(tuning).empty() ? 0 : 1;
  }
  WARN("a rule in " << with_rules << " of " << tunings);
  CHECK(with_rules <= tunings * 5 / 100);
}

TEST_CASE("an algorithm that takes 30% less time gets its rule nine times in ten") {
  constexpr int tunings = 200;
  int found = 0;
  for (std::uint64_t seed = 0; seed < tunings; ++seed) {
    SimulatedJobs jobs(seed);
    jobs.true_time = [](int algorithm, Bytes) { return algorithm == 3 ? 0.7 : 1; };
    found += rules_of(jobs.tune({"bcast"}, 4)) == "4:3" ? 1 : 0;
  }
  WARN("found in " << found << " of " << tunings);
  CHECK(found >= tunings * 90 / 100);
}

TEST_CASE("a rule holds only where it was shown to win") {
  SimulatedJobs jobs(1);
  SECTION("up to the next size if it wins just below that, and never past the largest") {
    jobs.true_time = [](int algorithm, Bytes bytes) {
      return algorithm == 2 && bytes >= 8 && bytes != 28 ? 0.1 : 1;
    };
    CHECK(rules_of(jobs.tune({"bcast"}, 32)) == "8+:2 16:2 32:2");
  }
  SECTION("not if the second job shows no gain") {
    jobs.true_time = [&](int algorithm, Bytes bytes) {
      return algorithm == 2 && (jobs.jobs == 1 || bytes == 8) ? 0.1 : 1;
    };
    CHECK(rules_of(jobs.tune({"bcast"}, 8)) == "8:2");
  }
  SECTION("not if it wins only where malloc keeps its memory, or only where it does not") {
    const Heap favourable = GENERATE(Heap::keeps, Heap::returns);
    jobs.true_time = [&](int algorithm, Bytes bytes) {
      return algorithm == 2 && (jobs.last_heap == favourable || bytes == 8) ? 0.1 : 1;
    };
    CHECK(rules_of(jobs.tune({"bcast"}, 8)) == "8:2");
  }
  SECTION("for all sizes at once only if it loses at none") {
    jobs.true_time = [](int algorithm, Bytes bytes) {
      return algorithm == 2 ? (bytes == 16 ? 3 : 0.01) : (algorithm == 4 ? 0.3 : 1);
    };
    CHECK(rules_of(jobs.tune({"scatter"}, 32)) == "4:4");
  }
}

TEST_CASE("an algorithm that fails at any size, in any phase, is chosen at none") {
  SimulatedJobs jobs(1);
  std::function<bool(int, Bytes)> crashes = [](int, Bytes) { return false; };
  jobs.true_time = [&](int algorithm, Bytes bytes) {
    if (crashes(algorithm, bytes)) {
      throw Crash();
    }
    return algorithm == 1 ? 0.01 : (algorithm == 2 ? 0.1 : 1);
  };
  std::string expected = "4:2 8+:2 16:2";
  SECTION("wrong") {
    jobs.is_right = [](int algorithm, Bytes bytes) { return algorithm != 1 || bytes != 16; };
  }
  SECTION("a crash while it is timed") {
    crashes = [](int algorithm, Bytes bytes) { return algorithm == 1 && bytes == 16; };
  }
  SECTION("a crash in the second job") {
    crashes = [&](int algorithm, Bytes bytes) {
      return algorithm == 1 && bytes == 16 && jobs.jobs > 1;
    };
    expected = "";
  }
  const Tuning tuning = jobs.tune({"bcast"}, 16);
  CHECK(rules_of(tuning) == expected);
  REQUIRE(tuning.rejections.size() == 1);
  CHECK(tuning.rejections[0].algorithm == "1");
}

TEST_CASE(
    "a collective that crashes as it is costs only itself, and endless crashes end the tuning") {
  SimulatedJobs jobs(1);
  jobs.true_time = [](int algorithm, Bytes bytes) {
    return bytes == 0 ? throw Crash() : (algorithm == 2 ? 0.1 : 1);
  };
  const Tuning tuning = jobs.tune({"barrier", "bcast"}, 4);
  CHECK(rules_of(tuning) == "4:2");
  CHECK(tuning.rejections.at(0).collective == "barrier");

  jobs.is_right = [](int, Bytes) -> bool { throw Crash(); };
  CHECK_THROWS_AS(jobs.tune({"bcast", "reduce", "alltoall", "allgather"}, 4), Failure);
}

TEST_CASE("a new rule changes nothing else in a rules file") {
  RuleTable table("0 0 0");
  const bool has_rules = GENERATE(false, true);
  if (has_rules) {
    table.add("bcast", 8, 0, "1 0 0");
    table.add("bcast", 8, 100, "2 0 0");
    table.add("bcast", 16, 0, "3 0 0");
  }
  const std::string before = table.text();
  const Bytes tuned_ranks = GENERATE(2, 8, 15, 64);
  table.change("bcast", tuned_ranks, 64, 128, "7 4 0");
  table.change("bcast", tuned_ranks, 128, 129, "7 4 0");
  for (const Bytes ranks : {2, 3, 7, 8, 9, 14, 15, 16, 63, 64, 65}) {
    for (const Bytes bytes : {0, 63, 64, 100, 128, 129, 1 << 30}) {
      CAPTURE(tuned_ranks, ranks, bytes);
      const bool is_new = ranks == tuned_ranks && bytes >= 64 && bytes <= 128;
      const std::string usual = has_rules ? looked_up(before, ranks, bytes) : "0";
      CHECK(looked_up(table.text(), ranks, bytes) == (is_new ? "7" : usual));
    }
  }
}

TEST_CASE("a file with closed ranges is taken over as it was meant") {
  RuleTable table("0 0 0");
  table.change("bcast", 8, 64, 128, "7 4 0");
  const std::string closed = table.text({}, true);
  RuleTable taken_over("0 0 0");
  std::string blocks;
  for (const CollectiveRule& rule : read_collective_rules(closed, {6, 0, 0}).rules) {
    taken_over.add("bcast", rule.ranks, rule.bytes,
                   rule.algorithm + (rule.fanout == 4 ? " 4 0" : " 0 0"));
    blocks += (rule.bytes == 0 ? " " + std::to_string(rule.ranks) + ":" : "") + rule.algorithm;
  }
  CHECK(blocks == " 1:0 8:0 8:070 9:070 9:0");
  CHECK(taken_over.text() == table.text());
}

TEST_CASE("a rank's buffers stay within 16 MiB, however many ranks there are") {
  CHECK(sizes_to_measure(tuned_collective("alltoall"), 16, 1 << 20).back() == 1 << 20);
  CHECK(sizes_to_measure(tuned_collective("alltoall"), 4096, 1 << 20).back() == 4096);
  CHECK(sizes_to_measure(tuned_collective("allreduce"), 4096, 1 << 20).back() == 1 << 20);
}
