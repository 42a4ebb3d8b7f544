#include <arpa/inet.h>
#include <ifaddrs.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "launcher/objections.hpp"
#include "launcher/programs.hpp"
#include "launcher/remote_text.hpp"
#include "paramsets/renames.hpp"
#include "paramsets/resolve.hpp"
#include "paramsets/text.hpp"
#include "paramsets/values.hpp"

namespace amca {
namespace {

bool is_in_subnet(const sockaddr* address, std::string_view subnet) {
  constexpr int bits = 32;
  const std::size_t slash = subnet.find('/');
  const int prefix = to_int(subnet.substr(slash + 1)).value_or(0);
  in_addr network{};
  if (slash == std::string_view::npos || address == nullptr || address->sa_family != AF_INET ||
      prefix < 1 || prefix > bits ||
      inet_pton(AF_INET, std::string(subnet.substr(0, slash)).c_str(), &network) != 1) {
    return false;
  }
  const in_addr own = reinterpret_cast<const sockaddr_in*>(address)->sin_addr;
  return ntohl(own.s_addr ^ network.s_addr) >> (bits - prefix) == 0;
}

bool has_any_interface(const std::string& list) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) {
    return true;
  }
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* interface = first; interface != nullptr; interface = interface->ifa_next) {
    if (std::ranges::any_of(split(list, ","), [&](std::string_view item) {
          return item == interface->ifa_name || is_in_subnet(interface->ifa_addr, item);
        })) {
      return true;
    }
  }
  return false;
}

// An agent is a list of alternatives, such as "ssh -x : rsh".
bool has_any_agent(const std::string& agents, const Environment& environment) {
  return std::ranges::any_of(split(agents, ":"), [&](std::string_view agent) {
    const std::vector<std::string_view> words = split(agent, " ");
    return !words.empty() && find_program(std::string(words.front()), environment);
  });
}

bool can_create_in(std::string folder) {
  while (!file_status(folder) && folder != folder_of(folder)) {
    folder = folder_of(folder);
  }
  return access(folder.c_str(), W_OK | X_OK) == 0;
}

bool in_allocation(const Environment& environment) {
  return std::ranges::any_of(
      split("SLURM_JOB_ID PBS_JOBID LSB_JOBID PE_HOSTFILE", " "),
      [&](std::string_view name) { return environment.find(name).has_value(); });
}

std::string missing_file(const Entry& entry) {
  std::string_view files;
  if (entry.name.ends_with("rte_default_hostfile") || entry.name.ends_with("_topo_file")) {
    files = entry.value == "none" ? std::string_view() : entry.value;
  } else if (entry.name.ends_with("_mapping_policy") && entry.value.starts_with("rankfile:file=")) {
    files = std::string_view(entry.value).substr(entry.value.find('=') + 1);
  }
  for (const std::string_view file : split(files, ",")) {
    const auto status = file_status(std::string(file));
    if (!status || S_ISDIR(status->st_mode) || access(std::string(file).c_str(), R_OK) != 0) {
      return std::string(file);
    }
  }
  return {};
}

bool selects_what_is_missing(const Entry& entry, const Catalog& catalog) {
  const InstalledComponents installed = catalog.components(entry.project, entry.name);
  return !installed.empty() && !entry.value.starts_with('^') &&
         std::ranges::any_of(split(entry.value, ","),
                             [&](std::string_view name) { return !installed.has(name); });
}

bool is_on_one_host(const MpirunLine& line, const Environment& environment) {
  return line.find(Role::hosts) == nullptr && line.find(Role::hostfile) == nullptr &&
         !in_allocation(environment) &&
         !environment.find("OMPI_MCA_" + std::string(default_hostfile.v4)) &&
         !environment.find("PRTE_MCA_" + std::string(default_hostfile.v5));
}

// Counts processors, which is the most that there can be of cores.
bool fits_this_host(const Entry& entry, const MpirunLine& line) {
  const long processors = sysconf(_SC_NPROCESSORS_ONLN);
  const std::vector<std::string_view> words = split(entry.value, ":,-");
  if (entry.name == "rmaps_base_no_schedule_local") {
    return !parse_bool(entry.value).value_or(false);
  }
  if (entry.name == "rmaps_base_cpus_per_proc") {
    return long{to_int(entry.value).value_or(0)} * std::max(line.ranks(), 1) <= processors;
  }
  if (entry.name == cpu_list.v4 || entry.name == cpu_list.v5) {
    return std::ranges::all_of(
        words, [&](std::string_view word) { return to_int(word).value_or(0) < processors; });
  }
  if (words.size() > 2 && words[0] == "ppr" && words[2] == "node") {
    const int per_node = to_int(words[1]).value_or(0);
    return line.ranks() <= per_node && (line.ranks() > 0 || per_node <= processors);
  }
  return true;
}

bool needs_allocation(const Entry& entry) {
  return (entry.name.ends_with("rte_allocation_required") &&
          parse_bool(entry.value).value_or(false)) ||
         (entry.name == "plm" && has_word("slurm tm lsf", entry.value));
}

std::string obstacle(const Entry& entry, const MpirunLine& line, const Catalog& catalog,
                     const Environment& environment) {
  const std::string& name = entry.name;
  if (const std::string file = missing_file(entry); !file.empty()) {
    return "cannot read " + quote(file);
  }
  if (name == launch_agent.name_in(catalog.generation()) &&
      !has_any_agent(entry.value, environment)) {
    return "cannot find " + quote(entry.value);
  }
  if (has_word("prte_if_include oob_tcp_if_include", name) && !has_any_interface(entry.value)) {
    return "this host has no interface " + quote(entry.value);
  }
  if (name.ends_with("_tmpdir_base") && !can_create_in(entry.value)) {
    return "cannot write in " + quote(entry.value);
  }
  if (name.ends_with("rte_launch_agent") &&
      entry.value.find(name.starts_with('p') ? "orted" : "prted") != std::string::npos) {
    return quote(entry.value) + " starts the daemon of another version";
  }
  if (selects_what_is_missing(entry, catalog)) {
    return "this build lacks " + quote(entry.value);
  }
  if (is_on_one_host(line, environment) && !fits_this_host(entry, line)) {
    return "the ranks would not fit on this host";
  }
  if (needs_allocation(entry) && !in_allocation(environment)) {
    return "this job has no allocation";
  }
  return is_shell_text(entry.value) ? "a remote shell would interpret its value" : "";
}

}  // namespace

std::optional<Diagnostic> stale_on_this_host(const Entry& entry, const MpirunLine& line,
                                             const Catalog& catalog,
                                             const Environment& environment) {
  if (!entry.renamed || !is_lenient(entry.source()) || entry.value.empty()) {
    return std::nullopt;
  }
  const std::string reason = obstacle(entry, line, catalog, environment);
  return reason.empty() ? std::nullopt : std::optional(left_as_it_is(entry, reason));
}

}  // namespace amca
