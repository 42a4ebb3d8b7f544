#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <string>

#include "launcher/tune/messages.hpp"

// How rank 0 searches for rules and confirms them. docs/tune.md describes it.
namespace amca::tune {

// How a communicator chooses its algorithm.
struct Selector {
  enum class By : std::uint8_t {
    settings,  // of the job, as in any program
    built_in,  // tuned's, with no rules and no han
    force,
  };
  By by = By::settings;
  int algorithm = 0;
  int segment_bytes = 0;
  bool without_han = false;

  auto operator<=>(const Selector&) const = default;  // NOLINT(modernize-use-nullptr)
};

// Which calls a check makes, besides the usual ones.
struct CheckScope {
  bool mixed_types = false;
  bool other_counts = false;  // these may fall under another rule
};

// Algorithms allocate scratch memory in every call. Whether malloc keeps it between calls depends
// on what the program has allocated before, and can turn a gain of 40% into a loss as large.
enum class Heap : std::uint8_t { keeps, returns };

// All ranks of a job, or a simulation of them.
class Ranks {
 public:
  virtual ~Ranks() = default;

  // The mean of `calls` calls, each as long as its slowest rank took, in seconds.
  virtual double time(const TunedCollective& collective, Selector selector, Bytes bytes, int calls,
                      Heap heap) = 0;

  // The kind of call that gave a wrong result, such as "in place"; empty if none did.
  virtual std::string check(const TunedCollective& collective, Selector selector, Bytes bytes,
                            CheckScope scope) = 0;
};

using SendReport = std::function<void(const std::string& kind, nlohmann::json report)>;

// Does `task`, and sends all reports from "started" to "finished".
void carry_out(const Task& task, const JobLayout& layout, Ranks& ranks, const SendReport& send);

}  // namespace amca::tune
