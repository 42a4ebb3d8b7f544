#pragma once

#include <span>
#include <string>
#include <string_view>

namespace amca {

// A collective operation, as coll/tuned knows it. Each list of algorithms has both their numbers
// and their names, separated by blanks.
struct Collective {
  std::string_view name;
  std::string_view commutative_only{};  // wrong results, in silence, for any other operation
  std::string_view two_ranks_only{};    // an error on a communicator of any other size
  std::string_view not_in_place{};      // wrong results, in silence, with MPI_IN_PLACE
};

// In the order of the numbers that they have in a rules file.
std::span<const Collective> collectives();

// The name of the parameter that forces one algorithm on a collective.
std::string forcing_parameter(std::string_view collective);

// Null for an unknown name.
const Collective* find_collective(std::string_view name);

}  // namespace amca
