#pragma once

#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "launcher/tune/tuned_collectives.hpp"

namespace amca::tune {

// The contents of a rules file, of coll/tuned or of coll/han. Both look a rule up by communicator
// size and then by message size, and each entry reaches up to the next.
class RuleTable {
 public:
  static constexpr Bytes no_end = std::numeric_limits<Bytes>::max();

  // `usual` is the action that leaves the choice to Open MPI. An action is the rest of a rule's
  // line, after its size.
  explicit RuleTable(std::string usual) : usual_(std::move(usual)) {}

  // Adds an entry as a file has it. One for 0 bytes starts its communicator size afresh.
  void add(const std::string& collective, Bytes ranks, Bytes from, const std::string& action);

  // Changes the action for exactly `ranks` ranks and sizes in [from, to), and for nothing else.
  void change(const std::string& collective, Bytes ranks, Bytes from, Bytes to,
              const std::string& action);

  [[nodiscard]] bool has(const std::string& collective) const {
    return rules_.contains(collective);
  }
  [[nodiscard]] bool empty() const { return rules_.empty(); }

  // The file, with `preamble` after each collective's number. With `close_ranges`, the rules for
  // each range of communicator sizes stand twice: under its first size and under the next range's.
  // That reads the same whether a size is taken as the start of a range or as its end.
  [[nodiscard]] std::string text(std::string_view preamble = {}, bool close_ranges = false) const;

 private:
  using BySize = std::map<Bytes, std::string>;
  using ByRanks = std::map<Bytes, BySize>;

  std::string usual_;
  std::map<std::string, ByRanks> rules_;
};

}  // namespace amca::tune
