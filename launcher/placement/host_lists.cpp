#include "launcher/placement/host_lists.hpp"

#include <algorithm>

#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

std::vector<HostSlots> hosts_in_list(std::string_view list) {
  std::vector<HostSlots> hosts;
  for (const std::string_view host : split(list, ",")) {
    const std::size_t colon = host.find(':');
    hosts.push_back({std::string(host.substr(0, colon)),
                     colon == std::string_view::npos ? 1 : to_int(host.substr(colon + 1))});
  }
  return hosts;
}

std::optional<std::vector<HostSlots>> hosts_in_file(const std::string& path) {
  const auto status = file_status(path);
  const auto text =
      status && S_ISREG(status->st_mode) ? read_text_file_if_readable(path) : std::nullopt;
  if (!text) {
    return std::nullopt;
  }
  std::vector<HostSlots> hosts;
  for (const std::string_view line : split_lines(*text)) {
    const std::vector<std::string_view> words = split(line.substr(0, line.find('#')), " \t=");
    if (!words.empty()) {
      const auto slots = std::ranges::find(words, "slots");
      hosts.push_back(
          {std::string(words.front()), words.end() - slots > 1 ? to_int(slots[1]) : std::nullopt});
    }
  }
  return hosts;
}

}  // namespace amca
