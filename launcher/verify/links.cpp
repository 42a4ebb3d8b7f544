#include "launcher/verify/links.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "launcher/measure/statistics.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

std::string transport_of(const State& state, const Measurement& measurement) {
  if (state.pml != "ob1") {
    return state.pml == "cm" ? state.mtl : state.pml;
  }
  Names names;
  for (const std::string& btl : measurement.btls) {
    names.push_back(transport_name(btl));
  }
  return join(names, ",");
}

// A port's counter is the whole host's, so it counts only where nothing else carried the data.
void name_medium(const Measurement& measurement, Link& link) {
  const bool is_sm = has_word("sm smcuda", link.transport);
  if (!measurement.interfaces.empty() || link.transport == "tcp") {
    link.medium = "tcp";
    link.device = join(measurement.interfaces, ",");
  } else if (!is_sm && !measurement.ports.empty()) {
    link.medium = "rdma";
    link.device = join(measurement.ports, ",");
  } else if (is_sm || (link.is_within_host() && link.transport == "ucx")) {
    link.medium = "memory";
  }
}

void check_for_idle_infiniband(const std::vector<Link>& links, const Observations& seen,
                               Diagnostics& findings) {
  std::vector<std::size_t> hosts;
  for (const Link& link : links) {
    for (const std::size_t host : {link.from, link.to}) {
      if (link.medium == "tcp" && !seen.hosts[host].infiniband.empty()) {
        hosts.push_back(host);
      }
    }
  }
  if (!hosts.empty()) {
    findings.push_back(
        {Severity::warning,
         fmt::format(
             "traffic between hosts goes over TCP, although the InfiniBand port {} is "
             "active on {}; to use it, select pml=ucx and check UCX_TLS and UCX_NET_DEVICES",
             printable(seen.hosts[hosts.front()].infiniband.front()), seen.name_hosts(hosts))});
  }
}

void check_for_slow_links(std::vector<Link> links, const Observations& seen,
                          Diagnostics& findings) {
  // Further switches on the way, and a busy neighbour, stay well under this.
  constexpr double far_slower = 3;
  constexpr std::size_t most_named = 4;
  if (links.size() < 3) {
    return;
  }
  const Speed usual = median_speed(links);
  const auto slowness = [&](const Link& link) {
    return std::max(link.speed.latency_us / usual.latency_us,
                    usual.bandwidth_mb_s / link.speed.bandwidth_mb_s);
  };
  std::erase_if(links, [&](const Link& link) { return !(slowness(link) > far_slower); });
  std::ranges::stable_sort(links, std::greater(), slowness);
  std::vector<std::size_t> other_hosts;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    if (i >= most_named) {
      other_hosts.insert(other_hosts.end(), {link.from, link.to});
      continue;
    }
    findings.push_back(
        {Severity::warning, fmt::format("the link from {} to {} is far slower than the rest: {}",
                                        seen.name_hosts({link.from}), seen.name_hosts({link.to}),
                                        describe_speed(link.speed))});
  }
  if (!other_hosts.empty()) {
    findings.push_back({Severity::warning, "further links are far slower than the rest, among " +
                                               seen.name_hosts(other_hosts)});
  }
}

}  // namespace

std::string transport_name(std::string_view btl) {
  return std::string(btl == "vader" ? "sm" : btl);
}

std::string Link::route() const {
  const std::string name = transport.empty() ? "unknown" : transport;
  if (medium == "memory") {
    return transport == "ucx" ? "ucx over shared memory" : name;
  }
  if (medium == "tcp" && transport != "tcp") {
    return name + " over tcp on " + device;
  }
  return device.empty() ? name : name + " over " + device;
}

Speed median_speed(const std::vector<Link>& links) {
  std::vector<double> latencies;
  std::vector<double> bandwidths;
  for (const Link& link : links) {
    latencies.push_back(link.speed.latency_us);
    bandwidths.push_back(link.speed.bandwidth_mb_s);
  }
  return {median(latencies), median(bandwidths)};
}

std::string describe_speed(const Speed& speed) {
  const int decimals = speed.latency_us < 1 ? 2 : speed.latency_us < 10 ? 1 : 0;
  return fmt::format("{:.{}f} us, {:.0f} MB/s", speed.latency_us, decimals, speed.bandwidth_mb_s);
}

std::vector<Link> links_of(const Observations& seen) {
  std::vector<Measurement> measurements = seen.measurements;
  std::ranges::sort(measurements, {}, [](const Measurement& m) { return std::pair(m.from, m.to); });
  std::vector<Link> links;
  for (const Measurement& measurement : measurements) {
    const auto from = seen.ranks.find(measurement.from);
    const auto to = seen.ranks.find(measurement.to);
    if (from == seen.ranks.end() || to == seen.ranks.end()) {
      continue;
    }
    const State* state = seen.state_of(from->second);
    links.push_back({.from = from->second.host,
                     .to = to->second.host,
                     .transport = state == nullptr ? "" : transport_of(*state, measurement),
                     .speed = {measurement.latency_us, measurement.bandwidth_mb_s}});
    name_medium(measurement, links.back());
  }
  return links;
}

void check_links(std::vector<Link> links, const Observations& seen, Diagnostics& findings) {
  std::erase_if(links, [](const Link& link) { return link.is_within_host(); });
  check_for_idle_infiniband(links, seen, findings);
  check_for_slow_links(std::move(links), seen, findings);
}

}  // namespace amca::verify
