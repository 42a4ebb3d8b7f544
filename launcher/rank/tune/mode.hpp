#pragma once

#include "launcher/rank/mpi.hpp"
#include "launcher/rank/reporting.hpp"

namespace amca::rank {

// One job of `amca tune`; `request` is a tune::Task. Rank 0 decides what to measure next, and the
// others follow its orders.
void tune_collectives(const Mpi& mpi, const Json& request);

}  // namespace amca::rank
