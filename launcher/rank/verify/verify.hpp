#pragma once

#include "launcher/rank/mpi.hpp"
#include "launcher/rank/reporting.hpp"

namespace amca::rank {

// The ranks' part of `amca verify`. Each step is reported before the next begins, so a job that
// fails or hangs has still told what it could. launcher/verify/observations.hpp has the reports.
void verify_job(const Mpi& mpi, const Json& questions);

}  // namespace amca::rank
