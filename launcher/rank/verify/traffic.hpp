#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Which way a transfer went, by the kernel's counters. They are the same for every release and for
// every library under Open MPI.
namespace amca::rank {

// Bytes received so far, by device.
using Counters = std::map<std::string, std::uint64_t>;

// On this process's own TCP connections, by the interface that has their address.
Counters tcp_counters();

// On the host's RDMA ports, by all of its processes.
Counters port_counters();

// The devices that received a fair share of `bytes` between two readings.
std::vector<std::string> carriers(Counters before, const Counters& after, std::uint64_t bytes);

}  // namespace amca::rank
