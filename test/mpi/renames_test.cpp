#include "test/support/real_mpi.hpp"

using namespace amca::test;

namespace {

// A setting under each of its names, a job, and what the job prints only if the setting works.
struct Row {
  std::vector<std::string> spellings;
  std::string job;
  std::string effect;
};

constexpr const char* cpus = " grep Cpus_allowed_list /proc/self/status";
constexpr const char* count = " echo rank | grep -c ^rank";

// Two packages of two cores with two threads each, which is mapped but not launched on.
constexpr const char* big_host = "export HWLOC_SYNTHETIC='pack:2 numa:1 core:2 pu:2'; ";

constexpr const char* one_core_topology = R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc.dtd">
<topology>
<object type="Machine" os_index="0" cpuset="0x1" complete_cpuset="0x1" online_cpuset="0x1" allowed_cpuset="0x1">
<object type="Core" os_index="0" cpuset="0x1" complete_cpuset="0x1" online_cpuset="0x1" allowed_cpuset="0x1">
<object type="PU" os_index="0" cpuset="0x1" complete_cpuset="0x1" online_cpuset="0x1" allowed_cpuset="0x1"/>
</object>
</object>
</topology>
)";

std::string on(const RealMpi& box, const std::string& v4, const std::string& v5) {
  return box.is_v5() ? v5 : v4;
}

}  // namespace

TEST_CASE("each rename of a runtime parameter has its effect") {
  const RealMpi box;
  box.write("hosts", "localhost slots=3\n");
  box.write("../bin/wrap", "#!/bin/sh\nWRAPPED=yes exec \"$@\"");
  box.write("topology.xml", one_core_topology);
  box.write("ranks", "rank 0=localhost slot=1\n");
  const std::string one = std::string("-n 1") + cpus;
  const Row row = GENERATE_COPY(
      Row{{"rmaps_base_oversubscribe=1", "rmaps_default_mapping_policy=:oversubscribe"},
          std::string("-H localhost:1 -n 2") + count + " | sed 's/.*/<&>/'",
          "<2>"},
      Row{{"hwloc_base_binding_policy=none", "hwloc_default_binding_policy=none"}, one, "\t0-"},
      Row{{"hwloc_base_binding_policy=socket", "bindto=package", "hwloc_base_bind_to_socket=1",
           "mapby=core\nbindto=socket"},
          one,
          "\t0-"},
      Row{{"rmaps_base_mapping_policy=ppr:1:node:pe=2", "mapby=slot:PE=2",
           "rmaps_base_cpus_per_rank=2"},
          one,
          "\t0-"},
      Row{{"rmaps_ppr_pernode=1", "rmaps_ppr_n_pernode=1", "rmaps_ppr_pattern=1:node",
           "mapby=ppr:1:node:oversubscribe"},
          "echo rank | grep -c ^rank | sed 's/.*/<&>/'",
          "<1>"},
      Row{{"hwloc_base_cpu_list=1", "hwloc_base_cpu_set=1", "hwloc_default_cpu_list=1",
           "mapby=pe-list=1"},
          one,
          "\t1\n"},
      Row{{"orte_rankfile=ranks", "mapby=rankfile:file=ranks"}, one, "\t1\n"},
      Row{{"rmaps_base_no_schedule_local=1", "mapby=:nolocal"}, "-n 1 echo rank", "already filled"},
      Row{{"orte_default_hostfile=hosts", "prte_default_hostfile=hosts"},
          std::string("--bind-to none") + count + " | sed 's/.*/<&>/'",
          "<3>"},
      Row{{"hwloc_base_report_bindings=1", "display=bind"}, "-n 1 true", "bound to"},
      Row{{"rmaps_base_display_map=1", "display=map"}, "-n 1 true", "JOB MAP"},
      Row{{"rmaps_base_display_devel_map=1", "display=map-devel"}, "-n 1 true", "Mapper requested"},

      Row{{"orte_display_alloc=1", "display=allocation"}, "-n 1 true", "ALLOCATED NODES"},
      Row{{"orte_tag_output=1", "output=tag"}, "-n 1 echo a", "[1,0]<stdout>:"},
      Row{{"orte_timestamp_output=1", "output=timestamp"}, "-n 1 echo a", "<stdout>:"},
      Row{{"orte_xml_output=1", "output=xml"}, "-n 1 echo a", "<stdout "},
      Row{{"orte_output_filename=logs", "output=dir=logs"},
          "-n 1 echo a >/dev/null; cat logs/*/rank.0/stdout | tr a A; rm -r logs",
          "A\n"},
      Row{{"orte_abort_on_non_zero_status=0", "state_base_error_non_zero_exit=0"},
          "-n 1 false : -n 1 sh -c 'sleep 2.5; echo survived' | cat",
          "survived\n"},
      Row{{"orte_fork_agent=wrap", "odls_base_exec_agent=wrap"}, "-n 1 printenv WRAPPED", "yes\n"},
      Row{{"hwloc_base_topo_file=topology.xml", "hwloc_use_topo_file=topology.xml"},
          "--bind-to none" + std::string(count) + " | sed 's/.*/<&>/'",
          "<1>"},

      Row{{"orte_allocation_required=1", "prte_allocation_required=1"}, "-n 1 true", "allocation"},
      Row{{"orte_tmpdir_base=/dev/shm", "prte_tmpdir_base=/dev/shm"},
          "-n 1 printenv PMIX_SERVER_TMPDIR",
          "/dev/shm/"});
  CHECK_THAT(box.run("exec 2>&1; mpirun " + row.job).out, !has(row.effect));
  for (const std::string& spelling : row.spellings) {
    box.write("set", spelling);
    CHECK(box.run("amca check set").status == 0);
    CHECK_THAT(box.run("exec 2>&1; amca -am set mpirun " + row.job).out, has(row.effect));
  }
}

TEST_CASE("each rename of a placement has its effect on a larger host") {
  const RealMpi box;
  const auto map = [&](const std::string& set, const std::string& options) {
    box.write("set", set);
    return box
        .run(std::string(big_host) +
             "amca --strict -am set mpirun -H localhost:4 --do-not-launch --display-devel-map " +
             options + " true 2>&1")
        .out;
  };
  CHECK_THAT(map("rmaps_base_bynode=1", "-n 2"), has("Mapping policy: BYNODE"));
  CHECK_THAT(map("rmaps_base_byslot=1", "-n 2"), has("Mapping policy: BYSLOT"));
  CHECK_THAT(map("rmaps_base_bycore=1", "-n 4"), has("Mapping policy: BYCORE"));
  CHECK_THAT(map("hwloc_base_bind_to_core=1", "-n 4"), has("Binding policy: CORE"));
  CHECK_THAT(map("rmaps_ppr_n_persocket=1", ""), has(on(box, "PPR: 1:socket", "PPR: 1:package")));
  for (const char* set : {"hwloc_base_use_hwthreads_as_cpus=1", "mapby=:hwtcpus"}) {
    CHECK_THAT(map(set, "-n 2"), has("Binding policy: HWTHREAD"));
  }
  for (const char* set : {"rmaps_base_mapping_policy=socket\nrmaps_base_ranking_policy=core",
                          "mapby=package\nrankby=fill"}) {
    CHECK_THAT(map(set, "-n 4"),
               has(on(box, "Mapping policy: BYSOCKET", "Mapping policy: BYPACKAGE")) &&
                   has(on(box, "Ranking policy: CORE", "Ranking policy: FILL")));
  }
  for (const char* set : {"rmaps_base_no_oversubscribe=1", "mapby=:nooversubscribe"}) {
    box.write("low", "rmaps_base_oversubscribe=1");
    CHECK_THAT(map(std::string(set) + "\n-am low", "-n 9"), has("not enough slots"));
  }
  if (box.is_v5()) {
    CHECK_THAT(box.output("amca --strict --mca rmaps_base_display_topo_with_map 1 -n 1 true"),
               has("Type: Machine"));
  }
  CHECK_THAT(map("mapby=node", "--oversubscribe -n 2"), has("Mapping policy: BYNODE"));
}

// These have no effect that one host can show, so the runtime is asked what it has read.
TEST_CASE("the remaining renames are what the runtime reads") {
  const RealMpi box;
  const auto [v4, v5] = GENERATE(table<std::string, std::string>(
      {{"rmaps_base_inherit=1", "rmaps_default_inherit=1"},
       {"plm_rsh_force_rsh=1", "plm_ssh_force_ssh=1"},
       {"plm_rsh_assume_same_shell=0", "plm_ssh_assume_same_shell=0"},
       {"routed_radix=7", "rml_base_radix=7"},
       {"oob_tcp_if_include=lo", "prte_if_include=lo"},
       {"oob_tcp_if_exclude=lo", "prte_if_exclude=lo"},
       {"orte_launch_agent=orted", "prte_launch_agent=prted"}}));
  box.write("set", on(box, v5, v4));
  const std::string own = on(box, v4, v5);
  CHECK_THAT(box.output("amca exec -am set -- " + on(box, "ompi_info", "prte_info") +
                        " --all | tr -s ' \\n' ' ' | grep -oP '\"" + own.substr(0, own.find('=')) +
                        "\" \\(current.*?type'"),
             has("data source: environment"));
}

TEST_CASE("each rename of a library parameter reaches the ranks") {
  const RealMpi box;
  const std::string set = GENERATE(
      "btl=self,sm\nbtl_sm_eager_limit=8k\nsmsc=^cma,knem,xpmem\nio=romio341\nio_romio341_priority="
      "7\nompi_stream_buffering=1\nbase_help_aggregate=0",
      "btl=self,vader\nbtl_vader_eager_limit=8k\nbtl_vader_single_copy_mechanism=emulated\nio="
      "romio321\nio_romio321_priority=7\n"
      "orte_ess_base_stream_buffering=1\norte_base_help_aggregate=0");
  box.write("set", "pml=ob1\n" + set);
  const std::vector<std::string> expected =
      box.is_v5() ? std::vector<std::string>{"btl=self,sm",
                                             "btl_sm_eager_limit=8192",
                                             "smsc=^cma,knem,xpmem",
                                             "io=romio341",
                                             "io_romio341_priority=7",
                                             "ompi_stream_buffering=1",
                                             "base_help_aggregate=0"}
                  : std::vector<std::string>{"btl=self,vader",
                                             "btl_vader_eager_limit=8192",
                                             "btl_vader_single_copy_mechanism=4",
                                             "io=romio321",
                                             "io_romio321_priority=7",
                                             "ess_base_stream_buffering=1",
                                             "orte_base_help_aggregate=0"};
  std::string questions;
  for (const std::string& answer : expected) {
    questions += " " + answer.substr(0, answer.find('='));
  }
  CHECK(box.ranks("amca --strict -am set -n 2 $PROBE" + questions) == in_all(2, expected));
}

TEST_CASE("the 2007 benchmark set runs, and its dead parameters are named") {
  const RealMpi box;
  const Result result = box.run("amca -am btl-openib-benchmark -n 2 $PROBE mpi_leave_pinned btl");
  CHECK(result.status == 0);
  CHECK_THAT(result.out, has("0 mpi_leave_pinned=1") && has("1 mpi_leave_pinned=1") &&
                             has(on(box, "self,vader,tcp\n", "btl=self,sm,tcp\n")));
  CHECK_THAT(result.err, has("btl_openib_rd_num, btl_openib_rd_low, btl_openib_rd_win") &&
                             has("mpool_base_use_mem_hooks"));
}

TEST_CASE("inherited settings and single-dash options work on either version") {
  const RealMpi box;
  box.write("hosts", "localhost slots=3\n");
  const std::string variable =
      GENERATE("OMPI_MCA_orte_default_hostfile", "PRTE_MCA_prte_default_hostfile");
  CHECK(box.ranks(variable +
                  "=hosts amca --translate-env -am single-node mpirun --bind-to none $PROBE") ==
        in_all(3, {"hello"}));
  CHECK_THAT(
      box.output(std::string("amca mpirun -np 1 -bind-to none -map-by slot -rank-by slot") + cpus),
      has("\t0-"));
}

TEST_CASE("the user's own options win") {
  const RealMpi box;
  box.write("far", "far-away.invalid slots=9\n");
  box.write("near", "localhost slots=1\n");
  box.write("set",
            "hwloc_base_binding_policy=none\nmapby=ppr:2:node:pe=1\norte_default_hostfile="
            "far\nrmaps_base_oversubscribe=1");
  CHECK(box.output(
            std::string(
                "amca --strict -am set mpirun --hostfile near --map-by slot --bind-to hwthread") +
            cpus) == "Cpus_allowed_list:\t0\n");
  box.write("set", "rmaps_base_oversubscribe=1\nhwloc_base_binding_policy=none");
  CHECK(box.output(std::string("amca -am set mpirun -H localhost:1 --map-by node -n 2") + count) ==
        "2\n");
  CHECK_THAT(
      box.run(
             "amca -am set mpirun -H localhost:1 --map-by node:nooversubscribe -n 2 echo rank 2>&1")
          .out,
      has("not enough slots"));
}

TEST_CASE("a set's placement and the user's options work together") {
  const RealMpi box;
  const auto job = [&](const std::string& set, const std::string& options) {
    box.write("set", set);
    return box.ranks("amca --strict -am set mpirun " + options + " 2>&1");
  };
  CHECK(job("rmaps_base_mapping_policy=node", "-H localhost:1 --oversubscribe -n 2 echo a") ==
        "a | a");
  CHECK(job("hwloc_base_binding_policy=socket", "-H localhost:1 --oversubscribe -n 2 echo a") ==
        "a | a");
  const std::string pinned = "Cpus_allowed_list:\t0 | Cpus_allowed_list:\t1";
  CHECK(job("-am ci\nhwloc_base_binding_policy=hwthread\nmapby=hwthread:oversubscribe",
            std::string("-n 2") + cpus) == pinned);
  CHECK(job("hwloc_base_binding_policy=hwthread",
            std::string("--map-by hwthread:oversubscribe -n 2") + cpus) == pinned);
  CHECK_THAT(job("rmaps_base_cpus_per_rank=2", std::string("--map-by node -n 1") + cpus),
             has("\t0-"));
  CHECK_THAT(job("rmaps_base_display_map=1", "--report-bindings -n 1 true"),
             has("JOB MAP") && has("bound to"));
}

TEST_CASE("lines from scripts for Open MPI 4 run on every release") {
  const RealMpi box;
  CHECK(box.ranks("amca --strict mpirun -npernode 2 --map-by ppr:2:node --bind-to none echo a") ==
        "a | a");
  CHECK(box.ranks("amca --strict mpirun -n 1 -bind-to none echo a : -n 1 -bind-to none echo b") ==
        "a | b");
  CHECK(box.ranks("amca --strict mpirun -n 1 --map-by=node echo a") == "a");
  CHECK(box.ranks(std::string("amca --strict mpirun -n 2 --bind-to cpulist:ordered --cpu-set 0,1") +
                  cpus) == "Cpus_allowed_list:\t0 | Cpus_allowed_list:\t1");
}

TEST_CASE("a ranking by core runs beside any mapping") {
  const RealMpi box;
  const std::string ranking = GENERATE("--mca rmaps_base_ranking_policy core", "-rank-by core");
  const std::string placement = GENERATE("--map-by ppr:2:node", "--map-by ppr:2:socket", "-N 2",
                                         "--map-by node", "--bind-to none", "");
  box.write("../home/.prte/mca-params.conf",
            placement.empty() ? "rmaps_default_mapping_policy = node" : "");
  CHECK(box.ranks("amca --strict mpirun -n 2 " + ranking + " " + placement +
                  " printenv OMPI_COMM_WORLD_RANK") == "0 | 1");
}

TEST_CASE("an old name of ROMIO leads to this release's") {
  const RealMpi box;
  CHECK_THAT(box.output(std::string("amca --strict -am single-node --mca io ") +
                        GENERATE("romio", "romio314") + " -n 2 $PROBE io @work"),
             has(on(box, "io=romio321", "io=romio341")) && has("@work=ok"));
}
