#include "launcher/verify/job_failure.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <array>
#include <boost/regex.hpp>
#include <csignal>

#include "launcher/verify/host_ranges.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

// A message of a launcher or of Open MPI. The pattern's groups are hosts.
struct Symptom {
  const char* pattern;
  const char* cause;
};

constexpr auto symptoms = std::to_array<Symptom>({
    {R"(could not\s+(?:access|find).{0,400}?Node: +(\S+))",
     "{hosts} cannot run {program}; install amca under the same path on every host"},
    {R"(execve\(\): \S*amca-rank.*?error: (\S+): tasks? [-,\d]+: Exited with exit code)",
     "{hosts} cannot run {program}; install amca under the same path on every host"},
    {R"(amca-rank: .{0,200}version `GLIBC)",
     "a host has an older glibc than {program} needs; build amca on the oldest system"},
    {R"((?:orted|prted): (?:command )?not found|(?:orted|prted): No such file)",
     "a host lacks Open MPI's daemon; call mpirun by its full path, or mend PATH there"},
    {R"(Remote daemon: +\S+ on node (\S+)|ssh: [^\n]*host(?:name)? ([^\s:]+))",
     "mpirun could not start or reach its daemon on {hosts}; check the login and "
     "oob_tcp_if_include"},
    {R"(unable to reliably start one or more daemons|A daemon failed to report back)",
     "mpirun could not start its daemon on some host; check the login and the Open MPI there"},
    {R"(No network interfaces were found for out-of-band)",
     "a host has none of the interfaces in oob_tcp_if_include"},
    {R"(at least one MPI process is unreachable)",
     "no transport joins some of the ranks; check pml and btl"},
    {R"(\[([^\s:\]]+):\d+ *: *\d+\][^\n]* network devices? [^\n]* not available)",
     "UCX finds none of the devices in UCX_NET_DEVICES on {hosts}"},
    {R"(not enough slots available)",
     "the line asks for more ranks than its hosts have slots; lower -n, or add --oversubscribe"},
    {R"(attempt to run as root)", "Open MPI refuses root; add --allow-run-as-root"},
    {R"(direct launched using "srun")", "srun gave the ranks no PMI server; add --mpi=pmix"},
    {R"(selected pml \w+, but peer \S+ on (\S+) selected pml)",
     "{hosts} chose another PML than its peers; name one, as in pml=ob1"},
    {R"(is on host: (\S+)\s+Process 2 \S+ is on host: (\S+))",
     "no BTL joins the ranks on {hosts}; check btl and btl_tcp_if_include"},
    {R"(failed to TCP connect to a peer.{0,200}?Local host: +(\S+)|from (\S+) to: (\S+) Unable to connect)",
     "TCP connections fail on {hosts}; check firewalls, and choose the interface with "
     "btl_tcp_if_include"},
    {R"(requested component was not found.{0,400}?Host: +(\S+)|No components were able.{0,400}?Host: +(\S+))",
     "a component that the settings ask for is missing, or cannot start, on {hosts}"},
    {R"(ORTE_ERROR_LOG: [^\n]*show_help\.c)",
     "mpirun lost a message of the ranks, as Open MPI 4 does at random; another try may show it"},
});

void add_symptoms(const JobEnding& job, Names& causes) {
  for (const auto& [pattern, cause] : symptoms) {
    const boost::regex regex(pattern);
    const std::string& output = job.result.output;
    boost::sregex_iterator match(output.begin(), output.end(), regex);
    if (match == boost::sregex_iterator()) {
      continue;
    }
    Names hosts;
    for (; match != boost::sregex_iterator(); ++match) {
      std::copy_if(match->begin() + 1, match->end(), std::back_inserter(hosts),
                   [](const auto& group) { return group.matched && group != "unknown!"; });
    }
    causes.push_back(fmt::format(fmt::runtime(cause), fmt::arg("hosts", host_ranges(hosts)),
                                 fmt::arg("program", job.program)));
  }
}

// Most ranks wait only for a rank that is itself waiting. The fault is where two wait for each
// other.
void add_stalled_links(const Observations& seen, Names& causes) {
  std::vector<std::size_t> hosts;
  for (const auto& [rank, peer] : seen.waits) {
    const auto back = seen.waits.find(peer);
    if (back != seen.waits.end() && back->second == rank && seen.ranks.contains(rank)) {
      hosts.push_back(seen.ranks.at(rank).host);
    }
  }
  if (!hosts.empty()) {
    causes.push_back(fmt::format(
        "messages do not get through between ranks on {}; check firewalls, and choose the "
        "interface with btl_tcp_if_include or UCX_NET_DEVICES",
        seen.name_hosts(hosts)));
  }
}

std::string ending_of(const JobResult& result, const Observations& seen) {
  if (result.end == JobEnd::cut_short) {
    return "was interrupted";
  }
  if (!seen.errors.empty()) {
    return "failed";
  }
  return result.end == JobEnd::succeeded ? "ended" : result.summary();
}

std::string progress_of(const Observations& seen) {
  std::vector<bool> is_past_init(seen.hosts.size());
  for (const auto& [number, rank] : seen.ranks) {
    is_past_init[rank.host] = true;
  }
  std::vector<std::size_t> behind;
  for (std::size_t host = 0; host < seen.hosts.size(); ++host) {
    if (!is_past_init[host] && !seen.hosts[host].version.empty()) {
      behind.push_back(host);
    }
  }
  if (!behind.empty()) {
    return "after ranks had started on " + seen.name_hosts(behind) + ", before MPI_Init returned";
  }
  if (seen.ranks.empty()) {
    return "before any rank reported";
  }
  return seen.is_complete()
             ? "after MPI_Init"
             : fmt::format("after {} of {} ranks had reported", seen.ranks.size(), seen.size);
}

}  // namespace

bool went_well(const JobEnding& job, const Observations& seen) {
  return job.result.end == JobEnd::succeeded && job.damaged_reports == 0 && seen.is_complete();
}

void explain_failure(const JobEnding& job, const Observations& seen, Diagnostics& findings) {
  if (seen.repeated_ranks > 0) {
    findings.push_back({Severity::error,
                        "each rank ran as a job of its own; give srun --mpi=pmix, or use the "
                        "mpirun of the Open MPI that the ranks load"});
    return;
  }
  findings.push_back(
      {Severity::error, "the job " + ending_of(job.result, seen) + " " + progress_of(seen)});

  Names causes;
  for (const auto& [message, hosts] : seen.errors) {
    causes.push_back("on " + seen.name_hosts(hosts) + ": " + message);
  }
  if (job.damaged_reports > 0) {
    causes.push_back(
        fmt::format("the launcher's output had {} damaged reports", job.damaged_reports));
  }
  add_symptoms(job, causes);
  add_stalled_links(seen, causes);
  if (causes.empty() && seen.hosts.empty() && job.result.end == JobEnd::timed_out) {
    causes.emplace_back(
        "the launcher was still waiting, as it does for a login that hangs or asks for a "
        "password, for a daemon behind a firewall, or for resources");
  }
  if (causes.empty() && seen.hosts.empty() && job.result.status == 128 + SIGSEGV) {
    causes.emplace_back(
        "the launcher itself crashed; `amca explain` lists the settings that it got");
  }
  for (const std::string& cause : causes) {
    findings.push_back({Severity::error, printable(cause)});
  }
}

}  // namespace amca::verify
