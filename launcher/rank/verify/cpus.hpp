#pragma once

#include <set>
#include <string>

namespace amca::rank {

using Cpus = std::set<int>;

// Those that this rank is bound to.
Cpus bound_cpus();

// Those that it could have been bound to: all of the host's, or of the job's cgroup.
Cpus available_cpus();

// The cores that `cpus` are threads of, each by the number of its first thread.
Cpus cores_of(const Cpus& cpus);

// As Linux writes it: "0-3,8".
std::string cpu_list(const Cpus& cpus);

}  // namespace amca::rank
