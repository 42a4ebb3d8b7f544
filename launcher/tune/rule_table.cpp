#include "launcher/tune/rule_table.hpp"

#include <spdlog/fmt/fmt.h>

#include <iterator>

#include "paramsets/releases/collectives.hpp"

namespace amca::tune {
namespace {

// Makes an entry start at `key`, with what has applied there so far. Open MPI uses the first entry
// for smaller keys too.
template <typename Value>
auto split_at(std::map<Bytes, Value>& entries, Bytes key) {
  const auto next = entries.upper_bound(key);
  return entries.emplace(key, (next == entries.begin() ? next : std::prev(next))->second).first;
}

std::string lines_of(const std::map<Bytes, std::string>& by_size) {
  std::string lines = fmt::format("  {} # message sizes\n", by_size.size());
  for (const auto& [from, action] : by_size) {
    lines += fmt::format("    {} {}\n", from, action);
  }
  return lines;
}

}  // namespace

void RuleTable::add(const std::string& collective, Bytes ranks, Bytes from,
                    const std::string& action) {
  BySize& by_size = rules_[collective][ranks];
  if (from == 0) {
    by_size.clear();
  }
  by_size[from] = action;
}

void RuleTable::change(const std::string& collective, Bytes ranks, Bytes from, Bytes to,
                       const std::string& action) {
  if (!has(collective)) {
    add(collective, 1, 0, usual_);
  }
  ByRanks& by_ranks = rules_[collective];
  split_at(by_ranks, 1);
  split_at(by_ranks, ranks + 1);
  BySize& by_size = split_at(by_ranks, ranks)->second;
  const auto end = to == no_end ? by_size.end() : split_at(by_size, to);
  by_size.erase(by_size.lower_bound(from), end);
  by_size[from] = action;
  // Open MPI searches the entries one by one in every call.
  for (auto entry = std::next(by_size.begin()); entry != by_size.end();) {
    entry = entry->second == std::prev(entry)->second ? by_size.erase(entry) : std::next(entry);
  }
}

std::string RuleTable::text(std::string_view preamble, bool close_ranges) const {
  std::string text = fmt::format("{} # collectives\n", rules_.size());
  for (const auto& [collective, by_ranks] : rules_) {
    text += fmt::format("\n{} # {}\n{}{} # communicator sizes\n",
                        find_collective(collective) - collectives().data(), collective, preamble,
                        close_ranges ? 2 * by_ranks.size() - 1 : by_ranks.size());
    std::string previous;
    for (const auto& [ranks, by_size] : by_ranks) {
      if (close_ranges && !previous.empty()) {
        text += fmt::format("  {} # ranks end the range above\n{}", ranks, previous);
      }
      previous = lines_of(by_size);
      text += fmt::format("  {} # ranks and up\n{}", ranks, previous);
    }
  }
  return text;
}

}  // namespace amca::tune
