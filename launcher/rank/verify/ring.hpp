#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

// Which pairs of ranks measure a link: the first two ranks of each host, and each host's first rank
// with the next host's, round a ring.
namespace amca::rank {

struct Meeting {
  int peer = -1;  // none
  bool leads = false;
};

// One rank's meetings in their order: within its host, then in three rounds between hosts. No rank
// has two meetings in a round, so all of a round's links are measured at once.
using Schedule = std::array<Meeting, 4>;

// `hosts` has a number for each rank, which is the same for the ranks of one host.
inline std::vector<Schedule> schedule_meetings(std::span<const std::size_t> hosts) {
  std::vector<Schedule> schedules(hosts.size());
  const auto meet = [&](std::size_t round, std::size_t leader, std::size_t follower) {
    schedules[leader][round] = {static_cast<int>(follower), true};
    schedules[follower][round] = {static_cast<int>(leader), false};
  };

  std::vector<std::size_t> ring;
  std::unordered_map<std::size_t, std::size_t> first_ranks;
  for (std::size_t rank = 0; rank < hosts.size(); ++rank) {
    const auto [first, is_new] = first_ranks.try_emplace(hosts[rank], rank);
    if (is_new) {
      ring.push_back(rank);
    } else if (schedules[first->second].front().peer < 0) {
      meet(0, first->second, rank);
    }
  }
  for (std::size_t i = 0; i + 1 < ring.size(); ++i) {
    meet(1 + i % 2, ring[i], ring[i + 1]);
  }
  if (ring.size() > 2) {
    meet(3, ring.back(), ring.front());
  }
  return schedules;
}

}  // namespace amca::rank
