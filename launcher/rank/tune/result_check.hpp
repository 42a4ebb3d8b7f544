#pragma once

#include <array>
#include <string_view>

#include "launcher/rank/tune/collective_call.hpp"
#include "launcher/tune/method.hpp"

namespace amca::rank {

// Calls a collective in the ways that MPI allows and that algorithms get wrong, and compares the
// results with those worked out here.
class ResultCheck {
 public:
  // After MPI_Init.
  ResultCheck(const Mpi& mpi, Buffers& buffers);

  // All ranks take part. Gives 0 if this rank's results were right, or else the number of a fault.
  int run(const tune::TunedCollective& collective, Handle communicator, tune::Bytes bytes,
          tune::CheckScope scope);

  // Such as "in place"; empty for 0.
  static std::string_view fault_name(int number);

 private:
  class Trial;

  [[nodiscard]] bool barrier_holds(const CollectiveCall& barrier) const;

  const Mpi& mpi_;
  Buffers& buffers_;
  Handle plain_type_;
  Handle gapped_type_ = nullptr;          // one element, and a gap as large
  std::array<Handle, 2> compositions_{};  // for the two types
};

}  // namespace amca::rank
