#include "launcher/tune/candidates.hpp"

#include <algorithm>
#include <array>

#include "paramsets/releases/collectives.hpp"
#include "paramsets/text/text.hpp"

namespace amca::tune {
namespace {

constexpr std::array segment_sizes = {2 << 10, 16 << 10, 128 << 10};

enum class Trait : std::uint8_t {
  takes_segments,
  // These cut a message by its count of elements. MPI lets one rank pass a column as one element of
  // a derived type, and another receive it as plain numbers; the two would cut differently.
  segments_need_same_types,
  needs_same_types,
  unsafe,
};

struct AlgorithmTrait {
  std::string_view collective;
  std::string_view algorithms;
  Trait trait;
  Releases releases = every_release;
};

// From ompi/mca/coll/base/. Those that a launch is checked for are in releases/collectives.
constexpr auto traits = std::to_array<AlgorithmTrait>({
    {"reduce", "in-order_binary", Trait::takes_segments},
    {"bcast", "chain pipeline split_binary_tree binary_tree binomial knomial",
     Trait::segments_need_same_types},
    {"bcast", "split_binary_tree scatter_allgather scatter_allgather_ring",
     Trait::needs_same_types},
    // For some counts, it receives with a wrong one.
    {"bcast", "scatter_allgather", Trait::unsafe, until_ompi({4, 0, 4})},
    // It reads the receive buffer with the send type.
    {"alltoall", "modified_bruck", Trait::needs_same_types, until_ompi({5})},
});

bool has_trait(std::string_view collective, std::string_view algorithm, Trait trait,
               const Release& release) {
  return std::ranges::any_of(traits, [&](const AlgorithmTrait& row) {
    return row.collective == collective && row.trait == trait &&
           has_word(row.algorithms, algorithm) && row.releases.contains(release);
  });
}

}  // namespace

std::vector<Algorithm> safe_algorithms(const TunedCollective& collective, const Catalog& catalog,
                                       bool same_types) {
  const Parameter* parameter = catalog.find(Project::ompi, forcing_parameter(collective.name));
  if (parameter == nullptr) {
    return {};
  }
  const Collective& limits = *find_collective(collective.name);
  std::vector<Algorithm> algorithms;
  for (const Choice& choice : parameter->choices) {
    const auto is = [&](Trait trait) {
      return has_trait(collective.name, choice.name, trait, catalog.release());
    };
    if (has_word(limits.commutative_only, choice.name) ||
        has_word(limits.not_in_place, choice.name) || is(Trait::unsafe) ||
        (is(Trait::needs_same_types) && !same_types)) {
      continue;
    }
    algorithms.push_back({choice.number, choice.number == 0 ? "built_in" : choice.name, 0,
                          has_word(limits.two_ranks_only, choice.name)});
    if (is(Trait::takes_segments) || (is(Trait::segments_need_same_types) && same_types)) {
      for (const int segment : segment_sizes) {
        algorithms.push_back({choice.number, choice.name, segment});
      }
    }
  }
  return algorithms;
}

}  // namespace amca::tune
