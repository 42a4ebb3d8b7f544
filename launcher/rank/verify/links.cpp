#include "launcher/rank/verify/links.hpp"

#include <algorithm>
#include <chrono>
#include <functional>

#include "launcher/rank/reporting.hpp"
#include "launcher/rank/verify/messenger.hpp"
#include "launcher/rank/verify/ring.hpp"
#include "launcher/rank/verify/selection.hpp"
#include "launcher/rank/verify/traffic.hpp"

namespace amca::rank {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Microseconds = std::chrono::duration<double, std::micro>;

// Hosts go up a binomial tree to rank 0, and schedules come down it. A rank's subtree is the ranks
// from its own to `end`.
Schedule agree_on_schedule(Messenger& messenger) {
  const int rank = messenger.rank();
  const int lowest_bit = rank & -rank;
  const int end = rank == 0 ? messenger.size() : std::min(messenger.size(), rank + lowest_bit);
  const auto count = static_cast<std::size_t>(end - rank);
  const auto child_part = [&](auto& items, std::size_t step) {
    return std::as_writable_bytes(std::span(items).subspan(step, std::min(step, count - step)));
  };

  std::vector<std::size_t> hosts(count, std::hash<std::string>()(host_name()));
  for (std::size_t step = 1; step < count; step *= 2) {
    messenger.receive(child_part(hosts, step), rank + static_cast<int>(step));
  }
  std::vector<Schedule> schedules(count);
  if (rank == 0) {
    schedules = schedule_meetings(hosts);
  } else {
    messenger.send(std::as_bytes(std::span(hosts)), rank - lowest_bit);
    messenger.receive(std::as_writable_bytes(std::span(schedules)), rank - lowest_bit);
  }
  for (std::size_t step = 1; step < count; step *= 2) {
    messenger.send(child_part(schedules, step), rank + static_cast<int>(step));
  }
  return schedules.front();
}

struct Timing {
  std::size_t bytes;
  std::size_t trips = 0;
  Microseconds one_way = Microseconds::max();  // of the best trip, since noise only ever adds
};

// The leader announces each series of round trips by its messages' size, and the end by 0.
void announce(Messenger& messenger, int peer, std::size_t bytes) {
  messenger.send(std::as_bytes(std::span(&bytes, 1)), peer);
}

// A message's first byte says whether more will follow.
Timing lead_series(Messenger& messenger, int peer, std::size_t bytes, std::size_t most_trips) {
  constexpr std::size_t fewest_trips = 3;  // the first also makes connections and registers memory
  announce(messenger, peer, bytes);
  std::vector<std::byte> message(bytes);
  Timing timing{bytes};
  const Clock::time_point deadline = Clock::now() + 20ms;
  for (bool more = true; more;) {
    const Clock::time_point start = Clock::now();
    ++timing.trips;
    more = timing.trips < fewest_trips || (timing.trips < most_trips && start < deadline);
    message.front() = static_cast<std::byte>(more);
    messenger.send_at_once(message, peer);
    messenger.receive_at_once(message, peer);
    timing.one_way = std::min(timing.one_way, Microseconds(Clock::now() - start) / 2);
  }
  return timing;
}

// Only a fast link needs large messages to show its bandwidth, and a slow one would take seconds.
Timing time_large_messages(Messenger& messenger, int peer) {
  constexpr std::size_t most_trips = 12;
  const Timing first = lead_series(messenger, peer, 128 << 10, most_trips);
  return first.one_way < 500us ? lead_series(messenger, peer, 2 << 20, most_trips) : first;
}

void lead_meeting(const Library& library, Messenger& messenger, int peer) {
  const Timing small = lead_series(messenger, peer, 8, 1000);
  const Counters tcp = tcp_counters();
  const Counters ports = port_counters();
  const Timing large = time_large_messages(messenger, peer);
  const std::size_t bytes = large.trips * large.bytes;
  send_report({{"kind", "link"},
               {"from", messenger.rank()},
               {"to", peer},
               {"latency_us", small.one_way.count()},
               {"bandwidth_mb_s", static_cast<double>(large.bytes) / large.one_way.count()},
               {"btls", selection_so_far(library).btls_by_peer[peer]},
               {"interfaces", carriers(tcp, tcp_counters(), bytes)},
               {"ports", carriers(ports, port_counters(), bytes)}});
  // Had the peer left before the counters were read, its connection would have gone with it.
  announce(messenger, peer, 0);
}

void follow_meeting(Messenger& messenger, int peer) {
  for (;;) {
    std::size_t bytes = 0;
    messenger.receive(std::as_writable_bytes(std::span(&bytes, 1)), peer);
    if (bytes == 0) {
      return;
    }
    std::vector<std::byte> message(bytes);
    do {
      messenger.receive_at_once(message, peer);
      messenger.send_at_once(message, peer);
    } while (message.front() != std::byte{0});
  }
}

}  // namespace

void measure_links(const Mpi& mpi) {
  Messenger messenger(mpi);
  for (const auto& [peer, leads] : agree_on_schedule(messenger)) {
    if (peer >= 0) {
      leads ? lead_meeting(mpi.library, messenger, peer) : follow_meeting(messenger, peer);
    }
  }
}

}  // namespace amca::rank
