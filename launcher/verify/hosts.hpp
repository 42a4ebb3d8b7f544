#pragma once

#include <string_view>
#include <vector>

#include "launcher/verify/settings.hpp"

// Findings about hosts as a whole.
namespace amca::verify {

// Hosts that load another version of Open MPI than the launcher's.
void check_versions(const Evidence& evidence, Diagnostics& findings);

// Hosts on which ranks are bound to too few cores while others are free.
void check_cores(const Observations& seen, Diagnostics& findings);

// Hosts that have none of the interfaces that the job is told to use.
void check_interfaces(const Evidence& evidence, Diagnostics& findings);

// The numbers of a list such as "0-3,8".
std::vector<int> parse_cpu_list(std::string_view list);

}  // namespace amca::verify
