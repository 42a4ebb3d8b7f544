#include "launcher/rank/verify/traffic.hpp"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdlib>

#include "launcher/rank/verify/host.hpp"

namespace amca::rank {

Counters tcp_counters() {
  const std::vector<InterfaceAddress> addresses = interface_addresses();
  Counters counters;
  for (const std::string& path : matching_paths("/proc/self/fd/*")) {
    const int descriptor = std::stoi(path.substr(path.rfind('/') + 1));
    tcp_info info{};
    socklen_t info_size = sizeof info;
    sockaddr_storage storage{};
    socklen_t address_size = sizeof storage;
    auto* address = reinterpret_cast<sockaddr*>(&storage);
    if (getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &info_size) != 0 ||
        getsockname(descriptor, address, &address_size) != 0) {
      continue;
    }
    const std::string own = address_text(address);
    const auto found = std::ranges::find(addresses, own, &InterfaceAddress::address);
    counters[found == addresses.end() ? own : found->interface] += info.tcpi_bytes_received;
  }
  return counters;
}

Counters port_counters() {
  constexpr std::uint64_t bytes_per_count = 4;
  Counters counters;
  for (const Port& port : active_ports()) {
    const std::string count = file_content(port.folder + "/counters/port_rcv_data").value_or("");
    counters[port.name] = bytes_per_count * std::strtoull(count.c_str(), nullptr, 10);
  }
  return counters;
}

std::vector<std::string> carriers(Counters before, const Counters& after, std::uint64_t bytes) {
  // A transfer may be striped over several devices.
  constexpr std::uint64_t most_stripes = 16;
  std::vector<std::string> devices;
  for (const auto& [device, count] : after) {
    if (count >= before[device] + bytes / most_stripes) {
      devices.push_back(device);
    }
  }
  return devices;
}

}  // namespace amca::rank
