#include "launcher/rank/verify/host.hpp"

#include <glob.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <sys/stat.h>

#include <array>
#include <fstream>
#include <sstream>

namespace amca::rank {

std::string address_text(const sockaddr* address) {
  std::array<char, NI_MAXHOST> text{};
  const bool is_ip =
      address != nullptr && (address->sa_family == AF_INET || address->sa_family == AF_INET6);
  if (is_ip) {
    getnameinfo(address, sizeof(sockaddr_storage), text.data(), text.size(), nullptr, 0,
                NI_NUMERICHOST);
  }
  return text.data();
}

std::vector<InterfaceAddress> interface_addresses() {
  ifaddrs* list = nullptr;
  if (getifaddrs(&list) != 0) {
    return {};
  }
  std::vector<InterfaceAddress> addresses;
  for (const ifaddrs* item = list; item != nullptr; item = item->ifa_next) {
    std::string address = address_text(item->ifa_addr);
    if (!address.empty() && (item->ifa_flags & IFF_UP) != 0) {
      addresses.push_back({item->ifa_name, std::move(address)});
    }
  }
  freeifaddrs(list);
  return addresses;
}

std::vector<Port> active_ports() {
  const std::string devices = "/sys/class/infiniband/";
  std::vector<Port> ports;
  for (const std::string& folder : matching_paths(devices + "*/ports/*")) {
    if (file_content(folder + "/state").value_or("").find("ACTIVE") == std::string::npos) {
      continue;
    }
    const std::size_t device_length = folder.find('/', devices.size()) - devices.size();
    ports.push_back(
        {folder.substr(devices.size(), device_length) + ":" + folder.substr(folder.rfind('/') + 1),
         folder,
         file_content(folder + "/link_layer").value_or("InfiniBand").starts_with("InfiniBand")});
  }
  return ports;
}

std::vector<std::string> matching_paths(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

std::optional<std::string> file_content(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  const std::ifstream file(path);
  std::ostringstream content;
  content << file.rdbuf();
  return file ? std::optional(content.str()) : std::nullopt;
}

}  // namespace amca::rank
