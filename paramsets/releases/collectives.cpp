#include "paramsets/releases/collectives.hpp"

#include <algorithm>
#include <array>

namespace amca {
namespace {

constexpr auto collective_rows = std::to_array<Collective>({
    {"allgather", "", "6 two_proc", "7 sparbit 8 direct-messaging"},
    {"allgatherv", "", "5 two_proc"},
    {"allreduce", "4 ring 5 segmented_ring 7 allgather_reduce"},
    {"alltoall", "", "5 two_proc"},
    {"alltoallv"},
    {"alltoallw"},
    {"barrier", "", "5 two_proc"},
    {"bcast"},
    {"exscan"},
    {"gather"},
    {"gatherv"},
    {"reduce", "2 chain 3 pipeline 4 binary 5 binomial 8 knomial"},
    {"reduce_scatter", "2 recursive_halving 3 ring"},
    {"reduce_scatter_block"},
    {"scan"},
    {"scatter"},
    {"scatterv"},
    {"neighbor_allgather"},
    {"neighbor_allgatherv"},
    {"neighbor_alltoall"},
    {"neighbor_alltoallv"},
    {"neighbor_alltoallw"},
});

}  // namespace

std::span<const Collective> collectives() { return collective_rows; }

std::string forcing_parameter(std::string_view collective) {
  return "coll_tuned_" + std::string(collective) + "_algorithm";
}

const Collective* find_collective(std::string_view name) {
  const auto* found = std::ranges::find(collective_rows, name, &Collective::name);
  return found == collective_rows.end() ? nullptr : found;
}

}  // namespace amca
