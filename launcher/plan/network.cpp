#include "launcher/plan/network.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/utsname.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <string>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr int address_bits = 32;

template <typename Predicate>
std::optional<bool> any_interface(const Predicate& fits) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) {
    return std::nullopt;
  }
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* interface = first; interface != nullptr; interface = interface->ifa_next) {
    if (fits(*interface)) {
      return true;
    }
  }
  return false;
}

bool share_prefix(in_addr a, in_addr b, int prefix) {
  return ntohl(a.s_addr ^ b.s_addr) >> (address_bits - prefix) == 0;
}

// Nothing if `address` is no IPv4 address.
std::optional<bool> has_address_in(std::string_view address, int prefix) {
  in_addr network{};
  if (prefix < 1 || prefix > address_bits ||
      inet_pton(AF_INET, std::string(address).c_str(), &network) != 1) {
    return std::nullopt;
  }
  return any_interface([&](const ifaddrs& interface) {
    if (interface.ifa_addr == nullptr || interface.ifa_addr->sa_family != AF_INET) {
      return false;
    }
    const in_addr own = reinterpret_cast<const sockaddr_in*>(interface.ifa_addr)->sin_addr;
    return share_prefix(own, network, prefix);
  });
}

}  // namespace

bool is_this_host(std::string_view name) {
  if (name.starts_with("localhost") || name.starts_with("127.") || name == "::1") {
    return true;
  }
  if (const auto has_it = has_address_in(name, address_bits)) {
    return *has_it;
  }
  utsname system{};
  uname(&system);
  const std::string_view full = system.nodename;
  const std::string_view own = full.substr(0, full.find('.'));
  if (!name.starts_with(own)) {
    return false;
  }
  const std::string_view rest = name.substr(own.size());
  return rest.empty() || rest.starts_with('.') || rest.starts_with("-ib") ||
         rest.starts_with("-eth") || rest.starts_with("-opa") || rest.starts_with("-rdma");
}

bool is_in_subnet(const std::string& address, std::string_view subnet) {
  const std::size_t slash = subnet.find('/');
  const int prefix = to_int(subnet.substr(slash + 1)).value_or(0);
  in_addr own{};
  in_addr network{};
  return inet_pton(AF_INET, address.c_str(), &own) == 1 &&
         inet_pton(AF_INET, std::string(subnet.substr(0, slash)).c_str(), &network) == 1 &&
         (prefix < 1 || share_prefix(own, network, std::min(prefix, address_bits)));
}

bool has_interface(std::string_view name_or_subnet) {
  if (const std::size_t slash = name_or_subnet.find('/'); slash != std::string_view::npos) {
    const int prefix = to_int(name_or_subnet.substr(slash + 1)).value_or(0);
    return has_address_in(name_or_subnet.substr(0, slash), prefix).value_or(true);
  }
  return if_nametoindex(std::string(name_or_subnet).c_str()) != 0 || errno != ENODEV;
}

}  // namespace amca
