#include "launcher/verify/observations.hpp"

#include <algorithm>

#include "launcher/verify/host_ranges.hpp"

namespace amca::verify {
namespace {

using nlohmann::json;

std::optional<std::string> optional_text(const json& object, const char* key) {
  const json value = object.value(key, json());
  return value.is_null() ? std::nullopt : std::optional(value.get<std::string>());
}

// The library would cast any other number, which is undefined beyond the range of int.
int whole_number(const json& object, const char* key) {
  const json& number = object.at(key);
  return (number.is_number_float() ? json() : number).get<int>();
}

State read_state(const json& report) {
  State state;
  state.context = whole_number(report, "context");
  report.at("pml").get_to(state.pml);
  report.at("mtl").get_to(state.mtl);
  report.at("btls").get_to(state.btls);
  report.at("collectives").get_to(state.collectives);
  report.at("components").get_to(state.components);
  report.at("variables").get_to(state.variables);
  report.at("files").get_to(state.files);
  for (const auto& [name, held] : report.at("parameters").items()) {
    state.parameters[name] = {optional_text(held, "value"), held.value("type", ""),
                              held.value("source", ""), optional_text(held, "inherited")};
  }
  return state;
}

Host read_host(const json& report) {
  return {report.at("host"),
          report.at("version"),
          report.at("library"),
          report.at("cores"),
          report.at("interfaces").get<std::map<std::string, Names>>(),
          report.at("infiniband").get<Names>()};
}

Measurement read_measurement(const json& report) {
  return {whole_number(report, "from"),   whole_number(report, "to"),
          report.at("latency_us"),        report.at("bandwidth_mb_s"),
          report.at("btls").get<Names>(), report.at("interfaces").get<Names>(),
          report.at("ports").get<Names>()};
}

}  // namespace

std::size_t Observations::host_index(const std::string& name) {
  const auto [found, is_new] = host_indices_.try_emplace(name, hosts.size());
  if (is_new) {
    hosts.push_back({name});
  }
  return found->second;
}

void Observations::add(const json& report) {
  const std::string kind = report.at("kind");
  if (kind == "rank") {
    Rank rank{host_index(report.at("host")), report.at("state"), report.at("cpus"),
              report.at("cores")};
    size = static_cast<std::size_t>(whole_number(report, "size"));
    repeated_ranks += ranks.emplace(whole_number(report, "rank"), std::move(rank)).second ? 0U : 1U;
  } else if (kind == "state") {
    if (const std::string id = report.at("id"); !states_.contains(id)) {
      states_.emplace(id, read_state(report));
    }
  } else if (kind == "host") {
    Host host = read_host(report);
    const std::size_t index = host_index(host.name);
    hosts[index] = std::move(host);
  } else if (kind == "link") {
    measurements.push_back(read_measurement(report));
  } else if (kind == "waiting") {
    waits.insert_or_assign(whole_number(report, "rank"), whole_number(report, "peer"));
  } else if (kind == "error") {
    const std::size_t host = host_index(report.at("host"));
    errors[report.at("message")].push_back(host);
  }
}

const State* Observations::state_of(const Rank& rank) const {
  const auto found = states_.find(rank.state);
  return found == states_.end() ? nullptr : &found->second;
}

bool Observations::is_complete() const {
  return size > 0 && ranks.size() == size && repeated_ranks == 0 &&
         std::ranges::all_of(ranks, [&](const auto& rank) { return state_of(rank.second); });
}

std::vector<Group> Observations::groups() const {
  std::vector<Group> groups;
  std::unordered_map<const State*, std::size_t> places;
  std::set<std::pair<std::size_t, std::size_t>> members;
  for (const auto& [number, rank] : ranks) {
    const State* state = state_of(rank);
    if (state == nullptr) {
      continue;
    }
    const auto [place, is_new] = places.try_emplace(state, groups.size());
    if (is_new) {
      groups.push_back({state, {}});
    }
    if (members.insert({place->second, rank.host}).second) {
      groups[place->second].hosts.push_back(rank.host);
    }
  }
  return groups;
}

std::string Observations::name_hosts(const std::vector<std::size_t>& indices) const {
  Names names;
  names.reserve(indices.size());
  for (const std::size_t index : indices) {
    names.push_back(hosts[index].name);
  }
  return host_ranges(names);
}

}  // namespace amca::verify
