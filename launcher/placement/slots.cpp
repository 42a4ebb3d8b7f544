#include "launcher/placement/slots.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "paramsets/releases/policies.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Count = std::optional<long>;

// Nothing if any item has no count.
template <typename CountOf>
Count total(const std::vector<std::string_view>& items, CountOf count_of) {
  long sum = 0;
  for (const std::string_view item : items) {
    const Count count = count_of(item);
    if (!count) {
      return std::nullopt;
    }
    sum += *count;
  }
  return sum;
}

// "h1:4,h2"
Count in_host_list(std::string_view list) {
  return total(split(list, ","), [](std::string_view host) -> Count {
    const std::size_t colon = host.find(':');
    return colon == std::string_view::npos ? 1 : to_int(host.substr(colon + 1));
  });
}

// A host without "slots=" has as many as it has cores, which only that host knows.
Count in_hostfile(const std::string& path) {
  const auto status = file_status(path);
  const auto text =
      status && S_ISREG(status->st_mode) ? read_text_file_if_readable(path) : std::nullopt;
  if (!text) {
    return std::nullopt;
  }
  return total(split_lines(*text), [](std::string_view line) -> Count {
    const std::vector<std::string_view> words = split(line.substr(0, line.find('#')), " \t=");
    const auto slots = std::ranges::find(words, "slots");
    if (words.empty()) {
      return 0;
    }
    return words.end() - slots > 1 ? to_int(slots[1]) : std::nullopt;
  });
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
  return options.front()->role == Role::hosts ? in_host_list(argument) : in_hostfile(argument);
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
