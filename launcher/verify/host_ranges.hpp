#pragma once

#include <string>
#include <vector>

namespace amca::verify {

// The distinct names as Slurm writes them, such as "login,n[001-512,600]". A list that is still
// long is cut, and ends in the number of hosts.
std::string host_ranges(const std::vector<std::string>& names);

}  // namespace amca::verify
