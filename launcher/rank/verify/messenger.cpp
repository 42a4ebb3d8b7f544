#include "launcher/rank/verify/messenger.hpp"

#include <chrono>
#include <thread>

#include "launcher/rank/reporting.hpp"

namespace amca::rank {

using namespace std::chrono_literals;

void Messenger::send(std::span<const std::byte> data, int peer) {
  transfer(issend_, data, peer, true);
}

void Messenger::receive(std::span<std::byte> data, int peer) { transfer(irecv_, data, peer, true); }

void Messenger::send_at_once(std::span<const std::byte> data, int peer) {
  transfer(isend_, data, peer, false);
}

void Messenger::receive_at_once(std::span<std::byte> data, int peer) {
  transfer(irecv_, data, peer, false);
}

void Messenger::transfer(Start* start, std::span<const std::byte> data, int peer, bool may_sleep) {
  Handle request = nullptr;
  start(data.data(), static_cast<int>(data.size()), mpi_.byte, peer, 0, mpi_.world, &request);
  const auto began = std::chrono::steady_clock::now();
  bool reported = false;
  for (int done = 0; test_(&request, &done, nullptr) == 0 && done == 0;) {
    const auto waited = std::chrono::steady_clock::now() - began;
    if (waited > 1s && !reported) {
      send_report({{"kind", "waiting"}, {"rank", rank_}, {"peer", peer}});
      reported = true;
    }
    // Where both ranks share a CPU, polling alone would measure the scheduler's time slice.
    if (may_sleep && waited > 1ms) {
      std::this_thread::sleep_for(100us);
    } else if (waited > 3us) {
      std::this_thread::yield();
    }
  }
}

}  // namespace amca::rank
