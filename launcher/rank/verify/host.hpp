#pragma once

#include <sys/socket.h>

#include <optional>
#include <string>
#include <vector>

// What Linux says about this host's networks.
namespace amca::rank {

struct InterfaceAddress {
  std::string interface;
  std::string address;
};

// Of the interfaces that are up.
std::vector<InterfaceAddress> interface_addresses();

// The numeric form of an IPv4 or IPv6 address, or else nothing.
std::string address_text(const sockaddr* address);

struct Port {
  std::string name;  // such as mlx5_0:1
  std::string folder;
  bool is_infiniband;  // and not RoCE
};

// The RDMA ports whose link is up.
std::vector<Port> active_ports();

// The paths that match a shell's pattern.
std::vector<std::string> matching_paths(const std::string& pattern);

// Nothing if it is not a regular file, or cannot be read.
std::optional<std::string> file_content(const std::string& path);

}  // namespace amca::rank
