#include "launcher/tune/tuned_collectives.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

namespace amca::tune {
namespace {

// For each of a rank's two buffers, unless --max-size is larger. Checks with gaps need twice that.
constexpr Bytes buffer_limit = Bytes{16} << 20;

// The keys are those of coll_tuned_decision_dynamic.c, and the same from Open MPI 4.0 to 6.0.
constexpr auto table = std::to_array<TunedCollective>({
    {.name = "allreduce",
     .signature = Signature::allreduce,
     .key = RuleKey::block,
     .reduces = true},
    {.name = "bcast",
     .signature = Signature::bcast,
     .key = RuleKey::block,
     .senders = Senders::root},
    {.name = "barrier", .signature = Signature::barrier, .key = RuleKey::none},
    {.name = "reduce",
     .signature = Signature::reduce,
     .key = RuleKey::block,
     .only_root_receives = true,
     .reduces = true},
    {.name = "alltoall",
     .signature = Signature::allgather,
     .key = RuleKey::block_times_ranks,
     .sends_a_block_to_each = true,
     .receives_a_block_from_each = true},
    {.name = "allgather",
     .signature = Signature::allgather,
     .key = RuleKey::block_times_ranks,
     .receives_a_block_from_each = true},
    {.name = "reduce_scatter",
     .signature = Signature::reduce_scatter,
     .key = RuleKey::block_times_ranks,
     .reduces = true,
     .sends_a_block_to_each = true},
    {.name = "reduce_scatter_block",
     .signature = Signature::allreduce,
     .key = RuleKey::block_times_ranks,
     .reduces = true,
     .sends_a_block_to_each = true},
    // These three go by the send arguments, which a root in place or a receiver leaves empty, and
    // whose datatype may be each rank's own.
    {.name = "gather",
     .signature = Signature::gather,
     .key = RuleKey::unusable,
     .only_root_receives = true,
     .receives_a_block_from_each = true},
    {.name = "scatter",
     .signature = Signature::gather,
     .key = RuleKey::unusable,
     .senders = Senders::root,
     .sends_a_block_to_each = true},
    {.name = "allgatherv",
     .signature = Signature::allgatherv,
     .key = RuleKey::unusable,
     .receives_a_block_from_each = true},
    // These three ignore the count.
    {.name = "alltoallv",
     .signature = Signature::alltoallv,
     .key = RuleKey::unusable,
     .sends_a_block_to_each = true,
     .receives_a_block_from_each = true},
    {.name = "scan",
     .signature = Signature::allreduce,
     .key = RuleKey::unusable,
     .senders = Senders::up_to_self,
     .reduces = true},
    {.name = "exscan",
     .signature = Signature::allreduce,
     .key = RuleKey::unusable,
     .senders = Senders::below_self,
     .reduces = true},
});

}  // namespace

std::span<const TunedCollective> tuned_collectives() { return table; }

const TunedCollective& tuned_collective(std::string_view name) {
  const auto* found = std::ranges::find(table, name, &TunedCollective::name);
  if (found == table.end()) {
    throw std::out_of_range("there is no collective " + std::string(name));
  }
  return *found;
}

std::vector<Bytes> sizes_to_measure(const TunedCollective& collective, int ranks, Bytes max_size) {
  if (collective.key == RuleKey::none) {
    return {0};
  }
  const int blocks =
      collective.sends_a_block_to_each || collective.receives_a_block_from_each ? ranks : 1;
  const Bytes largest = std::min(max_size, std::max(max_size, buffer_limit) / blocks);
  std::vector<Bytes> sizes;
  for (Bytes size = element_bytes; size <= largest; size *= 2) {
    sizes.push_back(size);
  }
  return sizes;
}

}  // namespace amca::tune
