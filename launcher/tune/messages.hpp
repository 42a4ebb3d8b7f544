#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "launcher/measure/statistics.hpp"
#include "launcher/tune/tuned_collectives.hpp"

// What amca-tune and its ranks tell each other, as JSON.
namespace amca {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ratio, value, low, high, pairs)
}  // namespace amca

namespace amca::tune {

// Open MPI's default for the algorithms that have one. It is measured, and written into rules.
constexpr int fanout = 4;

struct Algorithm {
  int number = 0;  // 0 is tuned's built-in choice, which is a candidate where han leads
  std::string name{};
  int segment_bytes = 0;
  bool two_ranks_only = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Algorithm, number, name, segment_bytes, two_ranks_only)

struct Candidates {
  std::string collective;
  std::vector<Algorithm> algorithms{};
  bool may_bypass_han = false;
  std::vector<Bytes> sizes_done{};  // by a job that then crashed
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidates, collective, algorithms, may_bypass_han, sizes_done)

struct SizeResult {
  Bytes bytes = 0;
  double seconds = 0;  // of a call today
  Ratio ratio{};
  // The saved files replace today's rules, so the job that confirms them cannot run today's choice.
  // It runs tuned's built-in one, and multiplies that time by this.
  double today_over_built_in = 1;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SizeResult, bytes, seconds, ratio, today_over_built_in)

enum class Verdict : std::uint8_t { no_gain, proposed, confirmed };

// Whether one rule is worth having: for one size, or for all where the collective allows no other.
struct Decision {
  std::string collective;
  std::vector<SizeResult> sizes{};
  Verdict verdict = Verdict::no_gain;
  Algorithm algorithm{};
  bool bypasses_han = false;
  // The last size before the next power of two, if the rule reaches that far; else 0 bytes.
  SizeResult upper_end{};
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Decision, collective, sizes, verdict, algorithm, bypasses_han,
                                   upper_end)

// For one job: to search among `candidates`, or to confirm `proposals`.
struct Task {
  std::vector<Candidates> candidates{};
  std::vector<Decision> proposals{};
  Bytes max_size = 0;
  std::uint64_t seed = 0;
  double seconds = 0;             // the time allowed; 0 for any
  bool same_types = false;        // the ranks of a call pass the same datatype
  bool has_rules_today = false;   // or a forced algorithm
  bool report_each_step = false;  // to find what crashed the last job
  std::string shared_file{};      // every rank must be able to read it
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, candidates, proposals, max_size, seed, seconds, same_types,
                                   has_rules_today, report_each_step, shared_file)

// Rank 0's reports, by their "kind". A Decision is one too.

// "started"
struct JobLayout {
  int ranks = 0;
  std::vector<std::string> hosts{};
  bool han_leads = false;  // coll/han takes the collectives that it has before tuned can
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobLayout, ranks, hosts, han_leads)

// "step": what the ranks do next, so that a crash or a hang can be put down to it.
// "wrong": the same, where that gave wrong results.
struct Step {
  std::string collective{};
  std::string algorithm{};  // empty unless it alone runs until the next report
  Bytes bytes = 0;
  double share_done = 0;  // of the task
  std::string fault{};
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, collective, algorithm, bytes, share_done, fault)

// "finished" has {"complete": false} if the time ran out.

}  // namespace amca::tune
