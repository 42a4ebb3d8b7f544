#include <array>
#include <cmath>

#include "launcher/output/json.hpp"
#include "launcher/verify/hosts.hpp"
#include "launcher/verify/verdict.hpp"

namespace amca::verify {
namespace {

// A large job has a million items, so each becomes a line of text at once.
template <typename Items, typename ToLine>
void append_list(std::string& document, std::string_view key, const Items& items, ToLine to_line) {
  document.append(document.empty() ? "{\n" : ",\n").append("  \"").append(key).append("\": [");
  const char* separator = "\n    ";
  for (const auto& item : items) {
    document.append(std::exchange(separator, ",\n    ")).append(to_line(item));
  }
  document += items.empty() ? "]" : "\n  ]";
}

Json host_json(const Host& host, const State* state) {
  return {{"name", host.name},
          {"version", or_null(host.version)},
          {"pml", state == nullptr ? Json() : or_null(state->pml)},
          {"collectives", state == nullptr ? Json() : Json(state->collectives)},
          {"library", or_null(host.library)},
          {"infiniband", host.infiniband}};
}

Json setting_json(const CheckedSetting& setting, const Observations& seen) {
  constexpr std::array<const char*, 4> statuses = {"applied", "differs", "idle", "unknown"};
  std::map<std::string, Json> hosts;
  for (const auto& [reading, indices] : setting.deviations) {
    for (const std::size_t host : indices) {
      hosts[seen.hosts[host].name] = {{"value", or_null(reading.value)},
                                      {"origin", reading.origin}};
    }
  }
  return {{"name", setting.name},
          {"value", or_null(setting.value)},
          {"context", setting.context == whole_job ? Json() : Json(setting.context)},
          {"status", statuses.at(static_cast<std::size_t>(setting.status))},
          {"hosts", Json::object_t(hosts.begin(), hosts.end())}};
}

Json link_json(const Link& link, const Observations& seen) {
  const auto rounded = [](double number) { return std::round(number * 1000) / 1000; };
  return {{"from", seen.hosts[link.from].name},
          {"to", seen.hosts[link.to].name},
          {"transport", link.transport.empty() ? "unknown" : link.transport},
          {"medium", or_null(link.medium)},
          {"device", or_null(link.device)},
          {"latency_us", rounded(link.speed.latency_us)},
          {"bandwidth_mb_s", rounded(link.speed.bandwidth_mb_s)}};
}

}  // namespace

std::string report_json(const Verdict& verdict, const Observations& seen) {
  std::map<const Host*, const State*> states;
  for (const Group& group : seen.groups()) {
    for (const std::size_t host : group.hosts) {
      states.emplace(&seen.hosts[host], group.state);
    }
  }
  // Hosts report in any order, and are listed in that of their ranks.
  std::vector<const Host*> hosts;
  std::vector<bool> listed(seen.hosts.size());
  const auto list_host = [&](std::size_t host) {
    if (!listed[host]) {
      listed[host] = true;
      hosts.push_back(&seen.hosts[host]);
    }
  };
  for (const auto& [number, rank] : seen.ranks) {
    list_host(rank.host);
  }
  for (std::size_t host = 0; host < seen.hosts.size(); ++host) {
    list_host(host);
  }

  std::string document;
  append_list(document, "hosts", hosts,
              [&](const Host* host) { return json_line(host_json(*host, states[host])); });
  append_list(document, "ranks", seen.ranks, [&](const auto& numbered) {
    const auto& [number, rank] = numbered;
    return json_line({{"rank", number},
                      {"host", seen.hosts[rank.host].name},
                      {"cpus", parse_cpu_list(rank.cpus)}});
  });
  append_list(document, "settings", verdict.settings,
              [&](const CheckedSetting& item) { return json_line(setting_json(item, seen)); });
  append_list(document, "links", verdict.links,
              [&](const Link& link) { return json_line(link_json(link, seen)); });
  append_list(document, "diagnostics", diagnostics_json(verdict.findings), json_line);
  return document + "\n}\n";
}

}  // namespace amca::verify
