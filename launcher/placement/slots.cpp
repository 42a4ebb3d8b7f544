#include "launcher/placement/slots.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "launcher/placement/host_lists.hpp"
#include "paramsets/releases/policies.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Count = std::optional<long>;

// Nothing if any item has no count.
template <typename Item, typename CountOf>
Count total(const std::vector<Item>& items, CountOf count_of) {
  long sum = 0;
  for (const Item& item : items) {
    const Count count = count_of(item);
    if (!count) {
      return std::nullopt;
    }
    sum += *count;
  }
  return sum;
}

// "2(x3),1"
Count in_slurm_list(std::string_view list) {
  return total(split(list, ","), [](std::string_view item) -> Count {
    const std::vector<std::string_view> numbers = split(item, "(x)");
    const Count each = numbers.empty() ? std::nullopt : to_int(numbers.front());
    const Count hosts = numbers.size() > 1 ? to_int(numbers[1]) : 1;
    return each && hosts ? Count(*each * *hosts) : std::nullopt;
  });
}

// Cores, or hardware threads where the line counts those.
Count on_this_host(const MpirunLine& line) {
  const long threads = sysconf(_SC_NPROCESSORS_ONLN);
  const MpirunOption* mapping = line.find(Role::mapping);
  if (line.find(Role::mapping_qualifier) != nullptr || line.ranks() > threads ||
      (mapping != nullptr && has_qualifier(mapping->argument(), "hwt"))) {
    return threads;
  }
  std::set<std::string> cores;
  for (long cpu = 0; cpu < threads; ++cpu) {
    const std::string number = std::to_string(cpu);
    cores.insert(read_text_file_if_readable("/sys/devices/system/cpu/cpu" + number +
                                            "/topology/thread_siblings_list")
                     .value_or(number));
  }
  return std::ssize(cores);
}

// These give hosts or slots that amca does not count.
bool has_other_hosts(const Environment& environment) {
  return std::ranges::any_of(
      split("PBS_JOBID LSB_JOBID PE_HOSTFILE HWLOC_SYNTHETIC HWLOC_XMLFILE "
            "PRTE_MCA_prte_default_hostfile PRTE_MCA_prte_default_dash_host "
            "PRTE_MCA_prte_set_default_slots",
            " "),
      [&](std::string_view name) { return environment.find(name).has_value(); });
}

Count slot_count(const MpirunLine& line, const Environment& environment) {
  std::vector<const MpirunOption*> options;
  for (const AppContext& context : line.contexts) {
    for (const MpirunOption& option : context.options) {
      if (option.role == Role::hosts || option.role == Role::hostfile) {
        options.push_back(&option);
      }
    }
  }
  const auto allocation = environment.find("SLURM_TASKS_PER_NODE");
  if (has_other_hosts(environment) || options.size() + (allocation ? 1 : 0) > 1) {
    return std::nullopt;
  }
  if (options.empty()) {
    return allocation ? in_slurm_list(*allocation) : on_this_host(line);
  }
  const std::string argument = options.front()->argument();
  const auto hosts =
      options.front()->role == Role::hosts ? hosts_in_list(argument) : hosts_in_file(argument);
  return hosts ? total(*hosts, [](const HostSlots& host) { return host.slots; }) : std::nullopt;
}

}  // namespace

Slots slots_for(const MpirunLine& line, const Environment& environment) {
  const Count slots = line.contexts.empty() ? std::nullopt : slot_count(line, environment);
  if (!slots) {
    return Slots::unknown;
  }
  return line.ranks() > *slots ? Slots::too_few : Slots::enough;
}

}  // namespace amca
