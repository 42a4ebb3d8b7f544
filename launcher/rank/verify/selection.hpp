#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "launcher/rank/mpi.hpp"

namespace amca::rank {

// The components that Open MPI has chosen.
struct Selection {
  std::string pml;
  std::string mtl;
  std::set<std::string> btls;                         // those that started
  std::map<int, std::set<std::string>> btls_by_peer;  // for each rank that this one has contacted
  std::vector<std::string> collectives;               // for MPI_COMM_WORLD, highest priority first
};

// No interface tells the BTLs and the collectives, but Open MPI's log does once these are raised.
constexpr std::array<const char*, 2> raised_parameters = {"btl_base_verbose", "coll_base_verbose"};

// Takes over the log for the rest of the process's life. Call it before MPI_Init.
void watch_selection();

Selection selection_so_far(const Library& library);

}  // namespace amca::rank
