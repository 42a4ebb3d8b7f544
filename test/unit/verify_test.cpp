#include <algorithm>

#include "launcher/verify/digest.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/catch.hpp"
#include "test/support/made_up_job.hpp"

using namespace amca;
using namespace amca::test;
using nlohmann::json;

namespace {

// With one blank between the columns.
std::string text_of(const MadeUpJob& job) { return join(split(Verified(job).text(), " "), " "); }

json json_of(const MadeUpJob& job) { return json::parse(Verified(job).json()); }

bool has_finding(const MadeUpJob& job) {
  return any_at_least(Verified(job).verdict.findings, Severity::warning);
}

json from_file(const std::string& value, const std::string& source) {
  return {{"value", value}, {"type", "int"}, {"source", source}};
}

void ask_for_variable(MadeUpJob& job, Kind kind, const std::string& name,
                      const std::string& value) {
  job.questions.settings.push_back(
      {.written = {.kind = kind, .name = name, .value = value}, .name = name, .value = value});
}

}  // namespace

TEST_CASE("a sound job gives its transports, and values are compared by meaning") {
  MadeUpJob job(2, 2);
  job.ask("btl_tcp_eager_limit", "64k", "65536");
  CHECK(text_of(job) ==
        "4 ranks on 2 hosts (n[00001-00002]), Open MPI 5.0.3, pml ob1\n"
        "within a host sm, 0.25 us, 9000 MB/s (median of 2)\n"
        "between hosts tcp over eth0, 21 us, 1900 MB/s\n"
        "collectives han > tuned > basic\n"
        "1 setting holds in every rank\n");
  const json report = json_of(job);
  CHECK(report["ranks"][3] == json{{"rank", 3}, {"host", "n00002"}, {"cpus", {1, 3}}});
  CHECK(report["links"][0]["device"].is_null());
  CHECK(report["settings"][0]["status"] == "applied");
}

TEST_CASE("a value that differs is given with its host and its cause") {
  const auto [source, cause] = GENERATE(table<std::string, std::string>(
      {{"/etc/openmpi-mca-params-override.conf:1", "from its override file /etc/"},
       {"/home/u/.openmpi/mca-params.conf:2", "from its user file /home/"},
       {"environment", "from its environment, as a login script"},
       {"default", "the default"}}));
  MadeUpJob job(3, 1);
  job.ask("btl_tcp_links", "2", "2");
  job.states[1]["parameters"]["btl_tcp_links"] = from_file("1", source);
  CHECK_THAT(text_of(job), has("btl_tcp_links site.conf:3 asks for 2, but n00002 has 1, " + cause));
  CHECK(json_of(job)["settings"][0]["hosts"] ==
        json{{"n00002", {{"value", "1"}, {"origin", source}}}});
}

TEST_CASE("a value that Open MPI changes is a finding, unless it keeps its meaning") {
  MadeUpJob job(2, 1);
  job.ask("mpi_yield_when_idle", "0", "1");
  job.ask("btl_tcp_if_include", "10.1.0.0/16", "eth0");
  for (json& state : job.states) {
    state["parameters"]["btl_tcp_if_include"]["type"] = "string";
  }
  CHECK_THAT(text_of(job),
             has("have 1, since Open MPI changed it while starting\n1 other setting holds"));
}

TEST_CASE("an app context's own value counts in that context alone") {
  MadeUpJob job(2, 1);
  job.ask("btl_tcp_links", "3", "3");
  job.questions.settings.back().written.context = 1;
  job.ask("btl_tcp_links", "2", "2");
  job.states[1]["context"] = 1;
  CHECK_THAT(text_of(job), has("asks for 3, but n00002 has 2"));
  job.states[1]["parameters"]["btl_tcp_links"]["value"] = "3";
  CHECK_THAT(text_of(job), has("\n2 settings hold"));
}

TEST_CASE("what nobody asked for is compared between hosts, and the odd one out is named") {
  MadeUpJob job(3, 1);
  job.states[0]["parameters"]["btl_tcp_links"] = from_file("4", "/etc/openmpi-mca-params.conf:9");
  job.states[0]["variables"]["UCX_TLS"] = "tcp";
  job.questions.exported = {"UCX_TLS"};
  CHECK_THAT(text_of(job),
             has("n[00002-00003] have 1, but n00001 has 4, from its parameter file") &&
                 has("not set on n[00002-00003], but n00001 has tcp") && has("-x UCX_TLS"));
}

TEST_CASE("a file that restates a default, or a component that one host lacks, is no difference") {
  MadeUpJob job(2, 1);
  job.states[0]["parameters"]["btl_tcp_links"] = from_file("1", "/etc/openmpi-mca-params.conf:9");
  job.states[0]["parameters"]["btl_sm_eager_limit"] = from_file("9", "/etc/x.conf:10");
  job.states[1]["btls"] = {"self", "tcp"};
  CHECK_FALSE(has_finding(job));
  job.states[1]["btls"].push_back("sm");
  CHECK(has_finding(job));
}

TEST_CASE("a variable that is forwarded by name is compared, and never shown") {
  MadeUpJob job(3, 1);
  ask_for_variable(job, Kind::forwarded, "TOKEN", "");
  job.questions.secrets["TOKEN"] = "s3cret";
  job.states[0]["variables"]["TOKEN"] = verify::disguise("s3cret");
  job.states[1]["variables"]["TOKEN"] = verify::disguise("other");
  CHECK_THAT(text_of(job),
             has("asks for $TOKEN, but it is not set on n00003; n00002 has (another value)"));
  CHECK_THAT(Verified(job).json(), !has("s3cret") && !has(verify::disguise("other")));
}

TEST_CASE("a rules file that is missing or unlike on some hosts makes its setting differ") {
  const std::string name = "coll_tuned_dynamic_rules_filename";
  MadeUpJob job(4, 1);
  job.ask(name, "/site/rules", "/site/rules");
  const std::vector<std::string> digests = {"odd", "usual", "", "usual"};
  for (std::size_t i = 0; i < digests.size(); ++i) {
    job.states[i]["files"][name] = digests[i];
  }
  CHECK_THAT(text_of(job), has("/site/rules is missing or unreadable on n00003") &&
                               has("/site/rules has different content on n00001"));
  CHECK(json_of(job)["settings"][0]["status"] == "differs");
}

TEST_CASE("an idle setting is a finding, unless the placement alone makes it idle") {
  const auto [name, value, pml, status, is_finding] =
      GENERATE(table<std::string, std::string, std::string, std::string, bool>(
          {{"btl_tcp_links", "2", "ob1", "applied", false},
           {"btl_tcp_links", "2", "ucx", "idle", true},
           {"btl_sm_eager_limit", "2", "ob1", "idle", false},
           {"btl_uct_eager_limit", "2", "ob1", "idle", true},
           {"pml_ucx_num_disconnect", "2", "ob1", "idle", true},
           {"mtl", "ofi", "ob1", "idle", true},
           {"osc_ucx_priority", "2", "ob1", "idle", true},
           {"btl", "^openib", "ucx", "applied", false},
           {"coll_hcoll_enable", "0", "ucx", "applied", false}}));
  CAPTURE(name, pml);
  MadeUpJob job(2, 1);
  job.ask(name, value, value);
  job.states[0]["pml"] = job.states[1]["pml"] = pml;
  CHECK(json_of(job)["settings"][0]["status"] == status);
  CHECK(has_finding(job) == is_finding);
}

TEST_CASE("what no rank could read is unknown") {
  MadeUpJob job(1, 2);
  job.ask("mpi_no_such_thing", "1", "1");
  job.states[0]["parameters"]["mpi_no_such_thing"] = {{"inherited", "1"}};
  job.links[0]["btls"] = json::array();
  CHECK(json_of(job)["settings"][0]["status"] == "unknown");
  CHECK(json_of(job)["links"][0]["transport"] == "unknown");
}

TEST_CASE("ranks that share a core are a finding only while another is free") {
  MadeUpJob job(2, 2);
  job.ranks[3]["cores"] = "0";
  CHECK_THAT(text_of(job), has("on n00002, ranks 2 and 3 share core 0, while core 1 is free"));
  job.hosts[1]["cores"] = "0";
  job.ranks[0]["cores"] = job.ranks[1]["cores"] = "0-1";
  CHECK_FALSE(has_finding(job));
}

TEST_CASE("TCP beside an active InfiniBand port is a finding, and traffic on the port is none") {
  MadeUpJob job(2, 1);
  job.hosts[1]["infiniband"] = job.links[0]["ports"] = json::array({"mlx5_0:1"});
  job.states[0]["pml"] = job.states[1]["pml"] = "ucx";
  CHECK_THAT(text_of(job),
             has("ucx over tcp on eth0") && has("InfiniBand port mlx5_0:1 is active on n00002"));
  job.links[0]["interfaces"] = json::array();
  CHECK_THAT(text_of(job), has("ucx over mlx5_0:1"));
  CHECK_FALSE(has_finding(job));
}

TEST_CASE("a link that is far slower than the rest is named") {
  MadeUpJob job(8, 1);
  job.links[1]["latency_us"] = 42;
  CHECK_FALSE(has_finding(job));
  job.links[4][GENERATE("latency_us", "bandwidth_mb_s")] = 200;
  CHECK_THAT(text_of(job), has("the link from n00005 to n00006 is far slower"));
}

TEST_CASE("another version on a host, or an interface that it lacks, is named") {
  MadeUpJob job(2, 1);
  const std::string list = GENERATE("eth0", "ib0,10.1.0.0/16");
  job.ask("btl_tcp_if_include", list, list);
  job.hosts[1]["version"] = "4.1.6";
  job.hosts[1]["interfaces"] = {{"eno1", json::array({"10.2.0.1"})}};
  CHECK_THAT(text_of(job), has("ranks on n00002 load Open MPI 4.1.6 from /opt/mpi/lib/") &&
                               has(" on n00002, only eno1"));
}

TEST_CASE("a missing device is found without showing a list that was forwarded by name") {
  MadeUpJob job(2, 1);
  job.questions.secrets["UCX_NET_DEVICES"] = "eth0";
  job.hosts[1]["interfaces"] = {{"eno1", json::array({"10.2.0.1"})}};
  CHECK_THAT(text_of(job), has("there is no interface $UCX_NET_DEVICES on n00002, only eno1"));
}

TEST_CASE("the launchers' and libraries' messages give the cause of a failure") {
  const auto [output, cause] = GENERATE(table<std::string, std::string>(
      {{"slurmstepd: error: execve(): /x/amca-rank: No such file or directory\n"
        "srun: error: n7: tasks 4-7: Exited with exit code 2\n",
        "n7 cannot run /opt/amca/"},
       {"/x/amca-rank: /lib64/libc.so.6: version `GLIBC_2.34' not found", "an older glibc"},
       {"ssh: connect to host n7 port 22: No route to host", "its daemon on n7;"},
       {"A requested component was not found, or was unable to be opened.\nHost:      n7\n",
        "a component that the settings ask for is missing, or cannot start, on n7"},
       {"[n7:1] ORTE_ERROR_LOG: Out of resource in file util/show_help.c at line 501",
        "mpirun lost a message"},
       {"[1.5] [n7:4242 :0] ucp_context.c:1 UCX  WARN  network device 'eth9' is not available",
        "UCX_NET_DEVICES on n7"}}));
  MadeUpJob job(0, 0);
  job.ending.result = {JobEnd::failed, 1, output};
  CHECK_THAT(text_of(job), has(cause));
}

TEST_CASE("a hang is put down to the ranks that wait for each other") {
  MadeUpJob job(4, 1);
  job.ending.result.end = JobEnd::timed_out;
  for (const auto& [rank, peer] : {std::pair{0, 2}, {1, 0}, {2, 3}, {3, 2}}) {
    job.others.push_back({{"kind", "waiting"}, {"rank", rank}, {"peer", peer}});
  }
  CHECK_THAT(text_of(job),
             has("timed out after MPI_Init") && has("between ranks on n[00003-00004];"));
}

TEST_CASE("no setting is said to hold while a rank has not reported") {
  MadeUpJob job(2, 2);
  job.ask("btl_tcp_links", "2", "2");
  job.ranks.pop_back();
  CHECK_THAT(text_of(job), has("the job ended after 3 of 4 ranks had reported"));
  CHECK(json_of(job)["settings"][0]["status"] == "unknown");
}

TEST_CASE("a job in which every host differs in everything still fits one screen") {
  MadeUpJob job(300, 1);
  for (std::size_t host = 0; host < job.hosts.size(); ++host) {
    const std::string own = std::to_string(host);
    job.links[host]["interfaces"] = job.states[host]["collectives"] = json::array({own});
    job.links[host]["latency_us"] = host % 3 == 0 ? 900 : 21;
    for (int i = 0; i < 20; ++i) {
      job.states[host]["variables"]["UCX_" + std::to_string(i)] = own;
    }
  }
  const std::string text = text_of(job);
  CHECK(std::ranges::count(text, '\n') <= 24);
  CHECK(text.size() < 4000);
  CHECK_THAT(text, has("more in --json"));
}
