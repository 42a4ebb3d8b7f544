#include "launcher/verify/unlike_hosts.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "paramsets/releases/library_variables.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

using Value = std::optional<std::string>;
using Hosts = std::vector<std::size_t>;

struct GroupReading {
  const Group* group;
  Reading reading;
};

// Of two that as many hosts have, the one with the lower rank.
Value most_common(const std::vector<GroupReading>& readings) {
  std::map<Value, std::size_t> counts;
  for (const auto& [group, reading] : readings) {
    counts[reading.value] += group->hosts.size();
  }
  const auto count = [&](const GroupReading& item) { return counts[item.reading.value]; };
  return readings.empty() ? Value() : std::ranges::max_element(readings, {}, count)->reading.value;
}

void add_hosts(Hosts& hosts, const Group& group) {
  hosts.insert(hosts.end(), group.hosts.begin(), group.hosts.end());
}

// A state lists an unasked parameter only if something has set it.
std::vector<GroupReading> parameter_readings(const std::string& name, const Evidence& evidence) {
  const Parameter* listed = evidence.catalog.find(Project::ompi, name);
  const HeldParameter unset{listed == nullptr ? Value() : listed->default_value, "", "default"};
  std::vector<GroupReading> readings;
  for (const Group& group : evidence.groups) {
    const auto found = group.state->parameters.find(name);
    if (found != group.state->parameters.end()) {
      readings.push_back({&group, read_parameter(found->second)});
    } else if (!why_not_started(name, *group.state)) {
      readings.push_back({&group, read_parameter(unset)});
    }
  }
  return readings;
}

std::vector<GroupReading> variable_readings(const std::string& name, const Evidence& evidence) {
  std::vector<GroupReading> readings;
  readings.reserve(evidence.groups.size());
  for (const Group& group : evidence.groups) {
    readings.push_back({&group, read_variable(*group.state, name)});
  }
  return readings;
}

void compare(const std::string& name, const Evidence& evidence,
             std::vector<CheckedSetting>& settings, Diagnostics& findings) {
  const bool is_variable = is_library_variable(name);
  const bool is_secret = evidence.questions.secrets.contains(name);
  auto readings =
      is_variable ? variable_readings(name, evidence) : parameter_readings(name, evidence);
  const Value usual = most_common(readings);
  CheckedSetting checked{name, usual && is_secret ? secret_reference(name) : usual, whole_job,
                         Status::differs};
  Deviations agreeing;
  for (auto& [group, reading] : readings) {
    const bool agrees = usual && reading.value
                            ? same_meaning(evidence.catalog, name, "", *usual, *reading.value)
                            : usual == reading.value;
    if (agrees) {
      reading = {checked.value, ""};
    } else if (is_secret && reading.value) {
      reading.value = other_secret_value;
    }
    add_hosts((agrees ? agreeing : checked.deviations)[reading], *group);
  }
  if (checked.deviations.empty()) {
    return;
  }
  std::string message = describe_deviations(agreeing, evidence.seen) + ", but " +
                        describe_deviations(checked.deviations, evidence.seen);
  if (evidence.questions.exported.contains(name) && !is_secret) {
    message += "; -x " + printable(name) + " sends this host's value to every rank";
  }
  findings.push_back({.severity = Severity::warning, .message = message, .name = name});
  settings.push_back(std::move(checked));
}

CheckedSetting& find_or_add(const std::string& name, const Value& value,
                            std::vector<CheckedSetting>& settings) {
  const auto found = std::ranges::find(settings, name, &CheckedSetting::name);
  return found != settings.end() ? *found : settings.emplace_back(CheckedSetting{name, value});
}

void compare_file(const std::string& name, const Evidence& evidence,
                  std::vector<CheckedSetting>& settings, Diagnostics& findings) {
  std::vector<GroupReading> readable;
  Hosts missing;
  Value path;
  for (const Group& group : evidence.groups) {
    const auto file = group.state->files.find(name);
    const auto held = group.state->parameters.find(name);
    if (file == group.state->files.end() || held == group.state->parameters.end()) {
      continue;
    }
    path = path ? path : held->second.value;
    if (file->second.empty()) {
      add_hosts(missing, group);
    } else {
      readable.push_back({&group, {file->second, ""}});
    }
  }
  const Value usual = most_common(readable);
  Hosts unlike;
  for (const auto& [group, reading] : readable) {
    if (reading.value != usual) {
      add_hosts(unlike, *group);
    }
  }
  const auto report = [&](const Hosts& hosts, const char* origin, const char* fault) {
    if (hosts.empty()) {
      return;
    }
    CheckedSetting& checked = find_or_add(name, path, settings);
    checked.status = Status::differs;
    checked.deviations[{checked.value, origin}] = hosts;
    findings.push_back(
        {.severity = Severity::warning,
         .message = fmt::format("the file {} {} on {}; ranks with different rules can hang",
                                printable(checked.value.value_or("")), fault,
                                evidence.seen.name_hosts(hosts)),
         .name = name});
  };
  report(missing, "missing file", "is missing or unreadable");
  report(unlike, "different file", "has different content");
}

}  // namespace

void compare_unasked_settings(const Evidence& evidence, std::vector<CheckedSetting>& settings,
                              Diagnostics& findings) {
  std::set<std::string> names;
  for (const Group& group : evidence.groups) {
    for (const auto& [name, held] : group.state->parameters) {
      names.insert(name);
    }
    for (const auto& [name, value] : group.state->variables) {
      names.insert(name);
    }
  }
  for (const Entry& entry : evidence.questions.settings) {
    names.erase(entry.name);
  }
  for (const std::string& name : names) {
    compare(name, evidence, settings, findings);
  }
}

void compare_files(const Evidence& evidence, std::vector<CheckedSetting>& settings,
                   Diagnostics& findings) {
  std::set<std::string> names;
  for (const Group& group : evidence.groups) {
    for (const auto& [name, digest] : group.state->files) {
      names.insert(name);
    }
  }
  for (const std::string& name : names) {
    compare_file(name, evidence, settings, findings);
  }
}

}  // namespace amca::verify
