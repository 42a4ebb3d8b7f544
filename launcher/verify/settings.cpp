#include "launcher/verify/settings.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "launcher/verify/digest.hpp"
#include "paramsets/resolve/idle.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

// An app context's own value replaces the whole job's there.
std::vector<const Group*> groups_for(const Entry& entry, const Evidence& evidence,
                                     const std::set<std::pair<std::string, int>>& asked) {
  std::vector<const Group*> groups;
  for (const Group& group : evidence.groups) {
    const int context = group.state->context;
    if (entry.written.context == context ||
        (entry.written.context == whole_job && !asked.contains({entry.variable(), context}))) {
      groups.push_back(&group);
    }
  }
  return groups;
}

std::optional<Reading> variable_deviation(const Entry& entry, const State& state,
                                          const Questions& questions) {
  std::string expected = entry.value;
  if (const auto secret = questions.secrets.find(entry.name); secret != questions.secrets.end()) {
    expected = disguise(entry.written.kind == Kind::forwarded ? secret->second : entry.value);
  }
  Reading reading = read_variable(state, entry.name);
  // mpirun puts its own folders in front of these.
  const bool is_extended = has_word("PATH LD_LIBRARY_PATH", entry.name) && reading.value &&
                           reading.value->ends_with(":" + expected);
  return reading.value == expected || is_extended ? std::nullopt : std::optional(reading);
}

std::optional<Reading> parameter_deviation(const Entry& entry, const State& state,
                                           const Catalog& catalog) {
  const auto found = state.parameters.find(entry.name);
  if (found == state.parameters.end() || holds(catalog, entry, found->second)) {
    return std::nullopt;
  }
  const HeldParameter& held = found->second;
  Reading reading = read_parameter(held);
  if (held.inherited == entry.value && held.source == "environment") {
    reading.cause = "since Open MPI changed it while starting";
  } else if (held.inherited == entry.value && held.source == "default") {
    reading.cause = "since Open MPI did not accept the value";
  }
  return reading;
}

// A parameter is idle only if no rank uses it.
std::optional<Unused> why_idle(const Entry& entry, const std::vector<const Group*>& groups,
                               const Evidence& evidence) {
  std::optional<Unused> unused;
  if (entry.is_parameter() && !only_switches_off(entry, evidence.catalog)) {
    for (const Group* group : groups) {
      unused = why_unused(entry.name, *group->state, evidence.traffic);
      if (!unused) {
        break;
      }
    }
  }
  if (!unused && entry.effect == Effect::idle) {
    return Unused{"`amca explain` says why"};
  }
  return unused;
}

// Whether some rank holds the parameter, or has left out the component that it switches off.
bool was_observed(const Entry& entry, const std::vector<const Group*>& groups) {
  return std::ranges::any_of(groups, [&](const Group* group) {
    const auto found = group->state->parameters.find(entry.name);
    return !entry.is_parameter() || why_not_started(entry.name, *group->state) ||
           (found != group->state->parameters.end() && found->second.value);
  });
}

Diagnostic finding_on(const Entry& entry, Severity severity, const CheckedSetting& checked,
                      const std::string& objection) {
  const Origin& origin = entry.written.origin;
  return {severity,
          fmt::format("{}{} asks for {}, {}", origin.file.empty() ? "the " : "",
                      printable(describe(origin)), shown(checked.value.value_or("")), objection),
          origin, entry.name};
}

void check(const Entry& entry, const std::vector<const Group*>& groups, const Evidence& evidence,
           CheckedSetting& checked, Diagnostics& findings) {
  const bool is_secret = evidence.questions.secrets.contains(entry.variable());
  for (const Group* group : groups) {
    auto reading = entry.is_parameter()
                       ? parameter_deviation(entry, *group->state, evidence.catalog)
                       : variable_deviation(entry, *group->state, evidence.questions);
    if (!reading) {
      continue;
    }
    if (is_secret && reading->value) {
      reading->value = other_secret_value;
    }
    std::vector<std::size_t>& hosts = checked.deviations[*reading];
    hosts.insert(hosts.end(), group->hosts.begin(), group->hosts.end());
  }
  if (!checked.deviations.empty()) {
    checked.status = Status::differs;
    findings.push_back(finding_on(entry, Severity::warning, checked,
                                  "but " + describe_deviations(checked.deviations, evidence.seen)));
  } else if (!evidence.is_complete) {
    return;
  } else if (const auto unused = why_idle(entry, groups, evidence)) {
    checked.status = Status::idle;
    // A site's defaults are written for all of its jobs, and the plan has judged what it knew of.
    const bool is_expected = unused->may_serve_elsewhere || entry.source() == Source::default_set ||
                             entry.effect == Effect::idle;
    findings.push_back(finding_on(
        entry, is_expected ? Severity::note : Severity::warning, checked,
        (is_expected ? "which is idle here: " : "but it is idle: ") + printable(unused->reason)));
  } else if (was_observed(entry, groups)) {
    checked.status = Status::applied;
  }
}

}  // namespace

std::vector<CheckedSetting> check_settings(const Evidence& evidence, Diagnostics& findings) {
  std::set<std::pair<std::string, int>> asked;
  for (const Entry& entry : evidence.questions.settings) {
    asked.emplace(entry.variable(), entry.written.context);
  }
  std::vector<CheckedSetting> settings;
  for (const Entry& entry : evidence.questions.settings) {
    const bool is_secret = evidence.questions.secrets.contains(entry.variable());
    settings.push_back({entry.name, is_secret ? secret_reference(entry.variable()) : entry.value,
                        entry.written.context});
    if (is_for_ranks(entry)) {
      check(entry, groups_for(entry, evidence, asked), evidence, settings.back(), findings);
    }
  }
  return settings;
}

std::string secret_reference(const std::string& variable) { return "$" + variable; }

std::string shown(const std::string& value) {
  constexpr std::size_t longest_bare = 40;
  const bool is_bare =
      value == other_secret_value || (!value.empty() && value.size() <= longest_bare &&
                                      value.find_first_of(" ,") == std::string::npos);
  return is_bare ? printable(value) : quote(value);
}

std::string describe_deviations(const Deviations& deviations, const Observations& seen) {
  constexpr std::size_t most_named = 2;
  Names clauses;
  std::vector<std::size_t> other_hosts;
  for (const auto& [reading, hosts] : deviations) {
    if (clauses.size() == most_named) {
      other_hosts.insert(other_hosts.end(), hosts.begin(), hosts.end());
      continue;
    }
    const std::string names = seen.name_hosts(hosts);
    const bool is_one = names.find_first_of("[,") == std::string::npos;
    clauses.push_back(reading.value ? fmt::format("{} {} {}{}{}", names, is_one ? "has" : "have",
                                                  shown(*reading.value),
                                                  reading.cause.empty() ? "" : ", ", reading.cause)
                                    : fmt::format("it is not set on {}", names));
  }
  if (!other_hosts.empty()) {
    clauses.push_back("it differs on " + seen.name_hosts(other_hosts) + " too");
  }
  return join(clauses, "; ");
}

}  // namespace amca::verify
