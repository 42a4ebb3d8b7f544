// Settings that arrive and do nothing: what depends on the command line and the environment.
#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

// Everything that amca says, notes included, of a launch that goes ahead.
std::string said(const FakeMpi& box, const std::string& variables, const std::string& arguments) {
  const Result result = box.run(variables + " amca --log-level info " + arguments + " true");
  REQUIRE(result.out.starts_with("argv:"));
  return result.err;
}

}  // namespace

TEST_CASE("an idle setting is delivered, shown as idle, and stops only a strict launch") {
  const FakeMpi box;
  box.write("mine", "btl_tcp_links = 2\nbtl = self,sm");
  CHECK(box.variable("amca -am mine -n 1 true", "OMPI_MCA_btl_tcp_links") == "2");
  CHECK(box.json("amca explain --json -am mine")["settings"][1]["effect"] == "idle");
  CHECK_THAT(box.refusal("amca --strict -am mine -n 1 true"), has("'btl_tcp_links' does nothing"));
  CHECK(box.run("amca check mine").status == 1);
  CHECK_THAT(said(box, "", "--strict --no-check -am mine -n 1"), !has("does nothing"));
}

TEST_CASE("the site's file can make a setting idle, and the site's own settings draw only notes") {
  const FakeMpi box;
  box.write("../mpi/etc/openmpi-mca-params.conf", "btl = ^tcp\nbtl_vader_eager_limit = 1k");
  CHECK_THAT(said(box, "", "--mca btl_tcp_links 2 -n 1"),
             has("warning: 'btl_tcp_links' does nothing with 'btl=^tcp'") && has("params.conf:1)"));
  box.write("defaults", "btl_tcp_links = 2");
  CHECK_THAT(said(box, "AMCA_SETS=defaults", "--strict --mca btl self -n 1"),
             has("note: 'btl_tcp_links' does") && has("note: 'btl_vader_eager_limit' does"));
}

TEST_CASE("a slip in a library's variable is named, wherever it is set") {
  const FakeMpi box;
  const auto [slip, meant] = GENERATE(table<std::string, std::string>({
      {"UCX_TSL=rc", "UCX_TLS"},
      {"UXC_TLS=rc", "UCX_TLS"},
      {"UCX_NET_DEVICE=mlx5_0:1", "UCX_NET_DEVICES"},
      {"NCCL_DBEUG=INFO", "NCCL_DEBUG"},
      {"NCCL_SOCKET_IF_NAME=eth0", "NCCL_SOCKET_IFNAME"},
      {"OMP_NUM_THREAD=1", "OMP_NUM_THREADS"},
      {"FI_PROVIDR=efa", "FI_PROVIDER"},
      {"OMP_PROC_BIND=sprad", "spread"},
      {"UCX_TLS=rc,cuda_cpy", "cuda_copy"},
      {"PRRTE_MCA_plm_ssh_agent=ssh", "OMPI_MCA_plm_rsh_agent"},
      {"OMP_MCA_btl=self", "OMPI_MCA_btl"},
      {"OMPI_btl_tcp_links=2", "OMPI_MCA_btl_tcp_links"},
  }));
  CHECK_THAT(said(box, slip, "-n 1"), has("warning") && has("did you mean '" + meant + "'?"));
  CHECK_THAT(said(box, "", "-n 1 -x " + slip), has("did you mean '" + meant + "'?"));
}

TEST_CASE("a variable that is merely not listed is no slip") {
  CHECK_THAT(
      said(FakeMpi(),
           "UCX_NEW_KNOB=1 UCX_DC_TIMEOUT=1 UCX_BCOPY_THRESH=1 UCC_TLS=ucp RCCL_DEBUG=1 "
           "FI_UDP_IFACE=lo PSM3_DEVICES=self NCCL_IB_TC=1 UCX_TLS=rc_x,gga OMP_PLACES={0:4} "
           "PARSEC_MCA_btl=1 btl_tcp_links=2",
           "--strict -n 1 -x output=here -x my_knob=1"),
      !has("warning"));
}

TEST_CASE("a parameter as a plain variable, and commas in an env list, are named") {
  const FakeMpi box;
  CHECK_THAT(said(box, "", "-n 1 -x btl_tcp_links=2"), has("'--mca btl_tcp_links VALUE'"));
  CHECK_THAT(said(box, "OMPI_MCA_mca_base_env_list=A=1,B=2", "-n 1"),
             has("warning: 'B' is not set") && has("with ';', not ','"));
  CHECK_THAT(said(box, "OMPI_MCA_mca_base_env_list='UCX_TLS=rc,sm;K=a,B=2'", "-n 1"),
             !has("warning"));
  CHECK_THAT(said(box, "OMPI_MCA_mca_base_env_list=A=1,B=2 OMPI_MCA_mca_base_env_list_delimiter=,",
                  "-n 1"),
             !has("warning"));
}

TEST_CASE("exported variables are named only where ssh starts a rank without them") {
  const FakeMpi box;
  box.write("hosts", "# two\nlocalhost slots=2\nfar slots=2\n");
  const auto [variables, arguments, stay] = GENERATE(table<std::string, std::string, bool>({
      {"", "-H localhost,far", true},
      {"", "-n 1 -H far", true},
      {"", "-n 3 --hostfile hosts", true},
      {"", "-n 2 --hostfile hosts --map-by node", true},
      {"OMPI_MCA_orte_default_hostfile=hosts", "-n 4", true},
      {"SLURM_JOB_ID=1", "--mca plm rsh -H localhost,far", true},
      {"", "-n 2", false},
      {"", "-n 2 --hostfile hosts", false},
      {"", "-H localhost,127.0.0.1,$(hostname)", false},
      {"", "-H localhost,far -x UCX_TLS", false},
      {"AMCA_SETS=ucx", "-H localhost,far", false},
      {"", "-n 3 --hostfile <(cat hosts)", false},
      {"SLURM_JOB_ID=1", "-H localhost,far", false},
  }));
  const std::string text = said(box, "UCX_TLS=tcp UCX_HOME=/opt OPENBLAS_CORETYPE=Zen " + variables,
                                "mpirun " + arguments);
  INFO(variables << " " << arguments);
  CHECK((text.find("to 'far' by itself; to give them to every rank, add -x UCX_TLS\n") !=
         std::string::npos) == stay);
  CHECK((text.find("warning") != std::string::npos) == stay);
}

TEST_CASE("a missing interface is named only in a job on this host alone") {
  const FakeMpi box;
  box.write("ib", "btl_tcp_if_include = ib77");
  CHECK_THAT(said(box, "", "-am ib -n 2"), has("warning: 'btl_tcp_if_include' names 'ib77'"));
  CHECK_THAT(said(box, "", "--mca btl_tcp_if_include 203.0.113.0/24 -n 2"), has("this host lacks"));
  CHECK_THAT(said(box, "", "--mca btl_tcp_if_include 203.0.113.0/24,127.0.0.0/8 -n 2"),
             !has("lacks"));
  CHECK_THAT(said(box, "", "-am ib -H far"), !has("lacks"));
  CHECK_THAT(said(box, "SLURM_JOB_ID=1", "-am ib -n 2"), !has("lacks"));
  CHECK(box.run("amca check ib").status == 0);
}

TEST_CASE("more OpenMP threads than a rank's cores draw a note") {
  const FakeMpi box;
  const auto [arguments, bound] = GENERATE(table<std::string, std::string>({
      {"-n 2", "one core"},
      {"-n 8 --bind-to core", "one core"},
      {"-n 8 --map-by socket:PE=2", "2 cores"},
      {"-n 8 --map-by socket:pe=4", ""},
      {"-n 2 --bind-to none", ""},
      {"-n 2 --mca hwloc_base_binding_policy none", ""},
      {"-n 8", ""},
  }));
  const std::string text = said(box, "OMP_NUM_THREADS=4", "--strict " + arguments);
  CHECK_THAT(text, has(bound));
  CHECK((text.find("OMP_NUM_THREADS is 4") == std::string::npos) == bound.empty());
}

TEST_CASE("the variables that ucx_info and fi_info list are known, and a broken tool is ignored") {
  const FakeMpi box;
  box.write("../mpi/bin/ucx_info",
            "#!/bin/sh\nprintf '# A heading\\n\\n#\\n# How fast.\\n#\\nUCX_WARP_FACTOR=%s\\n' "
            "${UCX_WARP_FACTOR:-9}");
  box.write("../mpi/bin/fi_info", "#!/bin/sh\nprintf '# FI_SHIELDS: Integer\\n# How many.\\n'");
  CHECK(box.output("UCX_WARP_FACTOR=1 amca params warp") ==
        "UCX_WARP_FACTOR = 9  (env, string)\n    How fast.\n");
  CHECK(box.json("amca params --json FI_SHIELDS")[0]["help"] == "How many.");
  CHECK_THAT(box.output("amca params NCCL_IB_HCA"), has("A variable of NCCL."));
  CHECK_THAT(said(box, "UCX_=1 UCX_WARP_FACOTR=1 FI_SHEILDS=1", "-n 1"),
             has("'UCX_WARP_FACTOR'?") && has("'FI_SHIELDS'?"));

  box.write("../mpi/bin/fi_info", "#!/bin/sh\nexit 1");
  CHECK_THAT(said(box, "FI_SHEILDS=1", "--strict --mca btl_tcp_links 2 -n 1"), !has("warning"));
  CHECK(box.times_asked() == 2);
}

TEST_CASE("Slurm's node and CPU counts tell the shape of a job") {
  const FakeMpi box;
  box.write("local", "pml = ob1\nbtl = self,sm");
  const std::string allocation = "SLURM_JOB_ID=1 SLURM_JOB_NUM_NODES=2";
  CHECK_THAT(said(box, "", "-am local srun -N2"), has("warning: 'btl=self,vader' will stop"));
  CHECK_THAT(said(box, allocation, "-am local mpirun"), has("warning: 'btl=self,vader' will stop"));
  CHECK_THAT(said(box, allocation, "-am local mpirun -n 2"),
             has("note: 'btl=self,vader' may stop"));
  CHECK_THAT(said(box, allocation, "-am local srun --nodes=1"), !has("stop the job"));
  CHECK_THAT(said(box, "OMP_NUM_THREADS=4", "srun -c 2"), has("gets 2 cores; use '-c 4'"));
}
