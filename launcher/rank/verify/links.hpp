#pragma once

#include "launcher/rank/mpi.hpp"

namespace amca::rank {

// Measures this rank's links (ring.hpp), and reports those that it leads. All ranks call it.
void measure_links(const Mpi& mpi);

}  // namespace amca::rank
