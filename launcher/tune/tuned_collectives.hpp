#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The blocking collectives that coll/tuned has rules for. The rank program uses this too.
namespace amca::tune {

using Bytes = std::int64_t;

// Messages consist of 32-bit numbers. A message's size is that of one rank's block, as in OSU's
// benchmarks.
constexpr Bytes element_bytes = 4;

// The size by which tuned looks a call's rule up.
enum class RuleKey : std::uint8_t {
  none,  // there is no message
  block,
  block_times_ranks,
  // It is not the message's, or it comes from arguments that MPI lets differ between ranks. Ranks
  // that chose different algorithms would hang, so one rule has to serve all sizes.
  unusable,
};

// Whose data a rank ends up with.
enum class Senders : std::uint8_t { all, root, up_to_self, below_self };

// Collectives with the same arguments in MPI's C interface.
enum class Signature : std::uint8_t {
  barrier,
  bcast,
  allreduce,
  reduce,
  reduce_scatter,
  allgather,
  gather,
  allgatherv,
  alltoallv,
};

struct TunedCollective {
  std::string_view name;
  Signature signature;
  RuleKey key;
  Senders senders = Senders::all;
  bool only_root_receives = false;
  bool reduces = false;
  bool sends_a_block_to_each = false;
  bool receives_a_block_from_each = false;
};

// The most used first, since a budget may not reach the last.
std::span<const TunedCollective> tuned_collectives();

// Throws std::out_of_range for another name.
const TunedCollective& tuned_collective(std::string_view name);

// The powers of two up to `max_size`, or only 0 for a barrier. Sizes at which a block for each of
// the `ranks` would need too much memory are left out.
std::vector<Bytes> sizes_to_measure(const TunedCollective& collective, int ranks, Bytes max_size);

}  // namespace amca::tune
