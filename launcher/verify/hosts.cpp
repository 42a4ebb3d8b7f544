#include "launcher/verify/hosts.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "launcher/plan/network.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

using Hosts = std::vector<std::size_t>;

// The ranks of one host, by the cores that they are bound to.
using Bindings = std::map<std::string_view, std::vector<int>>;

// An example of the fault, or nothing.
std::string crowded_cores(const Bindings& bindings, const Host& host) {
  const auto crowded = std::ranges::find_if(bindings, [](const auto& binding) {
    return binding.second.size() > 1 &&
           binding.second.size() > parse_cpu_list(binding.first).size();
  });
  if (crowded == bindings.end()) {
    return "";
  }
  const std::vector<int> all = parse_cpu_list(host.cores);
  std::set<int> free(all.begin(), all.end());
  for (const auto& [cores, ranks] : bindings) {
    for (const int core : parse_cpu_list(cores)) {
      free.erase(core);
    }
  }
  const auto& [cores, ranks] = *crowded;
  return free.empty() ? ""
                      : fmt::format("ranks {} and {} share core {}, while core {} is free",
                                    ranks[0], ranks[1], printable(cores), *free.begin());
}

bool offers(const Host& host, std::string_view wanted) {
  // UCX also takes "all", ports such as mlx5_0:1 and lists of exclusions, which prove nothing here.
  if (wanted == "all" || wanted.starts_with('^') || wanted.find(':') != std::string_view::npos) {
    return true;
  }
  if (wanted.find('/') == std::string_view::npos) {
    return host.interfaces.contains(std::string(wanted));
  }
  return std::ranges::any_of(host.interfaces, [&](const auto& interface) {
    return std::ranges::any_of(interface.second, [&](const std::string& address) {
      return is_in_subnet(address, wanted);
    });
  });
}

// The list that each host was given under `name`: what its ranks say, or else what was asked for.
Names interface_lists(const std::string& name, const Evidence& evidence) {
  const Questions& questions = evidence.questions;
  if (const auto secret = questions.secrets.find(name); secret != questions.secrets.end()) {
    Names same(evidence.seen.hosts.size(), secret->second);
    return same;
  }
  const auto asked = std::ranges::find(questions.settings, name, &Entry::name);
  Names lists(evidence.seen.hosts.size(), asked != questions.settings.end() ? asked->value : "");
  for (const auto& [state, hosts] : evidence.groups) {
    // Open MPI removes the interfaces that it does not find from the value that it holds.
    const auto held = state->parameters.find(name);
    std::optional<std::string> own = read_variable(*state, name).value;
    if (held != state->parameters.end()) {
      own = held->second.source.starts_with('/') ? held->second.value : held->second.inherited;
    }
    for (const std::size_t host : hosts) {
      lists[host] = own.value_or(lists[host]);
    }
  }
  return lists;
}

}  // namespace

std::vector<int> parse_cpu_list(std::string_view list) {
  constexpr int most_cpus = 8192;
  std::vector<int> cpus;
  for (const std::string_view range : split(list, ",")) {
    const std::size_t dash = range.find('-');
    const int last = std::min(to_int(range.substr(dash + 1)).value_or(-1), most_cpus);
    for (int cpu = to_int(range.substr(0, dash)).value_or(0); cpu <= last; ++cpu) {
      cpus.push_back(cpu);
    }
  }
  return cpus;
}

void check_versions(const Evidence& evidence, Diagnostics& findings) {
  const std::vector<Host>& hosts = evidence.seen.hosts;
  std::string expected = evidence.catalog.version().text();
  const char* owner = "the launcher's installation";
  if (!evidence.catalog.version().is_known() && !hosts.empty()) {
    expected = parse_version(hosts.front().version).text();
    owner = hosts.front().name.c_str();
  }
  std::map<std::pair<std::string, std::string>, Hosts> others;
  for (std::size_t i = 0; i < hosts.size(); ++i) {
    if (!hosts[i].version.empty() && parse_version(hosts[i].version).text() != expected) {
      others[{hosts[i].version, hosts[i].library}].push_back(i);
    }
  }
  for (const auto& [build, indices] : others) {
    findings.push_back(
        {Severity::warning,
         printable(fmt::format("ranks on {} load Open MPI {} from {}, but {} has version {}",
                               evidence.seen.name_hosts(indices), build.first, build.second, owner,
                               expected))});
  }
}

void check_cores(const Observations& seen, Diagnostics& findings) {
  std::vector<Bindings> bindings(seen.hosts.size());
  for (const auto& [number, rank] : seen.ranks) {
    bindings[rank.host][rank.cores].push_back(number);
  }
  Hosts crowded;
  std::string example;
  for (std::size_t host = 0; host < bindings.size(); ++host) {
    if (std::string fault = crowded_cores(bindings[host], seen.hosts[host]); !fault.empty()) {
      crowded.push_back(host);
      example = example.empty() ? std::move(fault) : example;
    }
  }
  if (!crowded.empty()) {
    findings.push_back(
        {Severity::warning,
         fmt::format("on {}{}{}; check the binding options", seen.name_hosts(crowded),
                     crowded.size() > 1 ? ", ranks are crowded: " : ", ", example)});
  }
}

void check_interfaces(const Evidence& evidence, Diagnostics& findings) {
  for (const std::string name : {"btl_tcp_if_include", "UCX_NET_DEVICES"}) {
    const std::string variable = is_in_capitals(name) ? name : "OMPI_MCA_" + name;
    const bool is_secret = evidence.questions.secrets.contains(variable);
    const Names lists = interface_lists(name, evidence);
    std::map<std::string, Hosts> lacking;
    for (std::size_t i = 0; i < lists.size(); ++i) {
      const Host& host = evidence.seen.hosts[i];
      const auto has = [&](std::string_view wanted) { return offers(host, wanted); };
      if (!lists[i].empty() && !host.interfaces.empty() &&
          std::ranges::none_of(split(lists[i], ","), has)) {
        lacking[lists[i]].push_back(i);
      }
    }
    for (const auto& [list, hosts] : lacking) {
      Names present;
      for (const auto& [interface, addresses] : evidence.seen.hosts[hosts.front()].interfaces) {
        present.push_back(interface);
      }
      findings.push_back(
          {.severity = Severity::warning,
           .message = fmt::format("there is no interface {} on {}, only {}",
                                  is_secret ? secret_reference(variable) : shown(list),
                                  evidence.seen.name_hosts(hosts), printable(join(present, ", "))),
           .name = name});
    }
  }
}

}  // namespace amca::verify
