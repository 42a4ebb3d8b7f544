#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "launcher/output/output.hpp"
#include "launcher/verify/verdict.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

using Rows = std::vector<TableRow>;

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string either(const std::set<std::string>& values) {
  return values.empty() ? "unknown" : join(values, " and ");
}

std::string heading(const Observations& seen, const std::vector<Group>& groups) {
  std::set<std::string> versions;
  std::vector<std::size_t> hosts;
  for (const Host& host : seen.hosts) {
    hosts.push_back(hosts.size());
    versions.insert(host.version);
  }
  versions.erase("");
  std::set<std::string> pmls;
  for (const auto& [state, ignored] : groups) {
    pmls.insert(state->mtl.empty() ? state->pml : state->pml + " with mtl " + state->mtl);
  }
  const std::string names = seen.name_hosts(hosts);
  return printable(fmt::format("{} on {}{}, Open MPI {}, pml {}",
                               counted(seen.ranks.size() + seen.repeated_ranks, "rank"),
                               counted(hosts.size(), "host"),
                               names.ends_with(')') ? "" : " (" + names + ")", either(versions),
                               either(pmls))) +
         "\n";
}

// One row for each of the commonest variants, with its hosts where there are several variants.
void add_variants(const std::string& label,
                  const std::map<std::string, std::vector<std::size_t>>& variants,
                  const Observations& seen, Rows& rows) {
  constexpr std::size_t most_rows = 2;
  std::vector<std::pair<std::string, std::vector<std::size_t>>> sorted(variants.begin(),
                                                                       variants.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& v) { return v.second.size(); });
  for (std::size_t i = 0; i < std::min(sorted.size(), most_rows); ++i) {
    const auto& [text, hosts] = sorted[i];
    rows.push_back({label, sorted.size() == 1 ? text : text + ", on " + seen.name_hosts(hosts)});
  }
  if (sorted.size() > most_rows) {
    rows.back().back() += "; " + std::to_string(sorted.size() - most_rows) + " more in --json";
  }
}

void add_links(const Verdict& verdict, const Observations& seen, bool within_host, Rows& rows) {
  std::map<std::string, std::vector<Link>> routes;
  for (const Link& link : verdict.links) {
    if (link.is_within_host() == within_host) {
      routes[link.route()].push_back(link);
    }
  }
  std::map<std::string, std::vector<std::size_t>> variants;
  for (const auto& [route, links] : routes) {
    auto& hosts =
        variants[route + ", " + describe_speed(median_speed(links)) +
                 (links.size() > 1 ? " (median of " + std::to_string(links.size()) + ")" : "")];
    std::ranges::transform(links, std::back_inserter(hosts), &Link::from);
  }
  add_variants(within_host ? "within a host" : "between hosts", variants, seen, rows);
}

void add_collectives(const std::vector<Group>& groups, const Observations& seen, Rows& rows) {
  std::map<std::string, std::vector<std::size_t>> variants;
  for (const auto& [state, hosts] : groups) {
    auto& all = variants[state->collectives.empty() ? "unknown" : join(state->collectives, " > ")];
    all.insert(all.end(), hosts.begin(), hosts.end());
  }
  add_variants("collectives", variants, seen, rows);
}

void add_findings(const Diagnostics& findings, Rows& rows) {
  constexpr std::size_t most_rows = 14;
  for (const Diagnostic& finding :
       std::span(findings).first(std::min(findings.size(), most_rows))) {
    rows.push_back(
        {finding.name.empty() ? std::string(severity_name(finding.severity)) : finding.name,
         finding.message});
  }
  if (findings.size() > most_rows) {
    rows.push_back({"...", std::to_string(findings.size() - most_rows) + " more in --json"});
  }
}

std::string summary(const std::vector<CheckedSetting>& settings) {
  std::map<Status, Names> names;
  for (const CheckedSetting& setting : settings) {
    names[setting.status].push_back(setting.name);
  }
  const std::size_t applied = names[Status::applied].size();
  const bool after_others = !names[Status::differs].empty() || !names[Status::idle].empty();
  Names clauses;
  if (applied > 0) {
    clauses.push_back(counted(applied, after_others ? "other setting" : "setting") +
                      (applied == 1 ? " holds" : " hold") + " in every rank");
  }
  if (const std::size_t idle = names[Status::idle].size(); idle > 0) {
    clauses.push_back(std::to_string(idle) + (idle == 1 ? " is idle" : " are idle"));
  }
  if (const Names& unknown = names[Status::unknown]; !unknown.empty()) {
    constexpr std::size_t most_named = 3;
    clauses.push_back("not observed: " + (unknown.size() > most_named
                                              ? counted(unknown.size(), "setting")
                                              : join(unknown, ", ")));
  }
  return clauses.empty() ? "" : printable(join(clauses, "; ")) + "\n";
}

}  // namespace

std::string report_text(const Verdict& verdict, const Observations& seen) {
  const std::vector<Group> groups = seen.groups();
  Rows rows;
  add_links(verdict, seen, true, rows);
  add_links(verdict, seen, false, rows);
  add_collectives(groups, seen, rows);
  add_findings(verdict.findings, rows);
  return seen.ranks.empty() ? table(rows)
                            : heading(seen, groups) + table(rows) + summary(verdict.settings);
}

}  // namespace amca::verify
