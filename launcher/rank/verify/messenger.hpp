#pragma once

#include <cstddef>
#include <span>

#include "launcher/rank/mpi.hpp"

namespace amca::rank {

// Point-to-point messages, which are all that verify sends: a collective may hang on the very
// differences that it is there to find. A rank that waits for long reports for whom.
class Messenger {
 public:
  explicit Messenger(const Mpi& mpi) : mpi_(mpi) {}

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  // These two sleep while they wait, so as not to disturb ranks that are measuring. Sending ends
  // only once the peer has the message.
  void send(std::span<const std::byte> data, int peer);
  void receive(std::span<std::byte> data, int peer);

  // These two poll, for timing.
  void send_at_once(std::span<const std::byte> data, int peer);
  void receive_at_once(std::span<std::byte> data, int peer);

 private:
  using Start = int(const void* data, int count, Handle type, int peer, int tag,
                    Handle communicator, Handle* request);

  void transfer(Start* start, std::span<const std::byte> data, int peer, bool may_sleep);

  const Mpi& mpi_;
  int rank_ = mpi_.rank();
  int size_ = mpi_.size();
  Start* isend_ = mpi_.library.symbol("MPI_Isend");
  Start* issend_ = mpi_.library.symbol("MPI_Issend");
  Start* irecv_ = mpi_.library.symbol("MPI_Irecv");
  int (*test_)(Handle* request, int* done, void* status) = mpi_.library.symbol("MPI_Test");
};

}  // namespace amca::rank
