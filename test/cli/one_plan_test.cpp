#include <random>

#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

// Settings that meet in the plan: synonyms, renames, words of one policy, and rivals.
const std::vector<std::string> meeting_settings = {"btl_tcp_links=2",
                                                   "opal_btl_tcp_links=3",
                                                   "opal_leave_pinned=0",
                                                   "mpi_leave_pinned=1",
                                                   "btl_vader_eager_limit=8k",
                                                   "btl_sm_eager_limit=9k",
                                                   "btl_tcp_if_include=lo",
                                                   "btl_tcp_if_exclude=b",
                                                   "rmaps_default_mapping_policy=node",
                                                   "rmaps_base_mapping_policy=slot",
                                                   "mapby=core:oversubscribe",
                                                   "rmaps_base_oversubscribe=1",
                                                   "opal_hwloc_base_use_hwthreads_as_cpus=1",
                                                   "hwloc_base_binding_policy=socket",
                                                   "hwloc_default_binding_policy=none",
                                                   "orte_tag_output=1",
                                                   "display=bind",
                                                   "plm_rsh_agent=a",
                                                   "plm_ssh_agent=b",
                                                   "gds=hash",
                                                   "mca_base_component_path=/opt",
                                                   "btl=self,outside",
                                                   "mca_base_env_list=A=1"};

// The variables that matter to a job, and its arguments, from what the made-up launcher prints.
std::vector<std::string> job_of(const std::string& output) {
  std::vector<std::string> lines = sorted_lines(output);
  std::erase_if(lines, [](const std::string& line) {
    return line.find("_MCA_") == std::string::npos && !line.starts_with("argv:") &&
           !line.starts_with("A=");
  });
  return lines;
}

// The same from explain's report, as a script that starts the launcher.
std::string script_of(const nlohmann::json& report) {
  std::string script;
  for (const auto& [name, value] : report["environment"].items()) {
    script += value.is_null() ? "unset " + name + "\n"
                              : "export " + name + "='" + value.get<std::string>() + "'\n";
  }
  for (const auto& word : report["argv"]) {
    script += "'" + word.get<std::string>() + "' ";
  }
  return script;
}

}  // namespace

TEST_CASE("explain, --dry-run and a launch agree, whatever the projects' own files say") {
  const FakeMpi box(GENERATE(4, 5));
  std::mt19937 random(1);
  const auto some = [&](const std::string& before, const std::string& after) {
    std::string text;
    for (auto count = random() % 3; count > 0; --count) {
      text += before + meeting_settings[random() % meeting_settings.size()] + after;
    }
    return text;
  };
  int launched = 0;
  for (int round = 0; round < 40; ++round) {
    for (const char* file :
         {"set", "site", "../mpi/etc/openmpi-mca-params.conf", "../home/.openmpi/mca-params.conf",
          "../home/.prte/mca-params.conf", "../home/.pmix/mca-params.conf"}) {
      box.write(file, some("", "\n"));
    }
    const std::string variables =
        "export AMCA_SETS=site" + some(" OMPI_MCA_", "") + some(" PRTE_MCA_", "") + "\n";
    const std::string line = " -am set mpirun -n 1 app";
    CAPTURE(round, variables);
    const Result launch = box.run(variables + "amca" + line);
    const Result explained = box.run(variables + "amca explain --json" + line);
    const Result dry = box.run(variables + "amca --log-level info --dry-run" + line);
    REQUIRE(explained.status == launch.status);
    REQUIRE(dry.status == launch.status);
    if (launch.status == 0) {
      ++launched;
      CHECK(job_of(box.output(variables + dry.out)) == job_of(launch.out));
      CHECK(job_of(box.output(variables + script_of(nlohmann::json::parse(explained.out)))) ==
            job_of(launch.out));
    }
  }
  CHECK(launched > 25);
}

TEST_CASE("a word that is added to a policy keeps the policy of PRRTE's own file") {
  const FakeMpi box(5);
  box.write("../home/.prte/mca-params.conf", "rmaps_default_mapping_policy=node");
  CHECK(box.variable("amca --mca opal_hwloc_base_use_hwthreads_as_cpus 1 -n 1 app",
                     "PRTE_MCA_rmaps_default_mapping_policy") == "node:hwtcpus");
}
