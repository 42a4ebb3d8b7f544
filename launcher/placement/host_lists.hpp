#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amca {

struct HostSlots {
  std::string name;
  std::optional<int> slots;  // without a number, one for each core, which only that host knows
};

// As in `-H h1:4,h2`.
std::vector<HostSlots> hosts_in_list(std::string_view list);

// Lines such as `h1 slots=4`. Nothing for a pipe, whose text is for mpirun to read, and for a file
// that cannot be read.
std::optional<std::vector<HostSlots>> hosts_in_file(const std::string& path);

}  // namespace amca
