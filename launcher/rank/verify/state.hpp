#pragma once

#include <map>
#include <string>

#include "launcher/rank/mpi.hpp"
#include "launcher/rank/reporting.hpp"

namespace amca::rank {

using Variables = std::map<std::string, std::string>;

// MPI_Init sets variables of its own, so take this before it.
Variables current_variables();

// Answers the questions of launcher/verify/questions.hpp, after MPI_Init. Nothing in the answer
// names this rank or its host, so ranks that are set up alike give the same one.
Json describe_state(const Mpi& mpi, const Json& questions, const Variables& variables);

}  // namespace amca::rank
