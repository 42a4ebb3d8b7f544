#pragma once

#include <map>
#include <string>

#include "launcher/rank/mpi.hpp"
#include "launcher/tune/method.hpp"

namespace amca::rank {

// Copies of MPI_COMM_WORLD that choose their algorithms in different ways. The coll components read
// their parameters when a communicator is made, so one job can hold any number of choices.
class Communicators {
 public:
  // After MPI_Init. Throws std::runtime_error if the job has no coll/tuned.
  explicit Communicators(const Mpi& mpi);

  // All ranks must ask for the same. It lasts until another collective is asked for.
  Handle get(std::string_view collective, const tune::Selector& selector);

  // A communicator of the caller's own.
  [[nodiscard]] Handle make(std::string_view collective, const tune::Selector& selector) const;

  [[nodiscard]] bool han_outranks_tuned() const;

 private:
  template <typename Value>
  [[nodiscard]] Value* parameter(const std::string& name) const;

  const Mpi& mpi_;
  std::string_view collective_;
  std::map<tune::Selector, Handle> made_;
};

}  // namespace amca::rank
