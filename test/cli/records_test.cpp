#include "test/support/fake_mpi.hpp"

using namespace amca::test;

TEST_CASE("a record says when and where the job ran") {
  const auto [launch, facts] = GENERATE(table<std::string, std::string>(
      {{"SLURM_JOB_ID=47 SLURM_JOB_NODELIST='n[1-4]' $A srun app", "# job: 47\n# hosts: n[1-4]\n"},
       {"SLURM_JOB_NODELIST=n1,n2 $A srun -w n2 app", "Z\n# hosts: n2\n"},
       {"PBS_JOBID=8.head PBS_NODEFILE=hosts $A mpirun app", "# job: 8.head\n# hosts: h1,h2\n"},
       {"$A mpirun --hostfile hosts app", "Z\n# hosts: h1,h2\n"},
       {"$A mpirun -H h1:2 app : -H h3 app", "Z\n# hosts: h1:2,h3\n"}}));
  const FakeMpi box;
  box.write("hosts", "h1 slots=2\n# h9\nh2\nh1\n");
  box.output("A='amca --record run'; " + launch);
  CHECK_THAT(box.read("run"),
             has("\n# date: 20") && has(facts) && has("# directory: " + box.path("../work")));
}

TEST_CASE("a record has the values of tuning variables, and of no others") {
  const FakeMpi box;
  box.output(
      "UCX_TLS=rc OMP_PLACES=cores FI_X=$'a\\nb' TOKEN=secret OTHER=secret "
      "amca --record run mpirun -x OMP_PLACES -x TOKEN app");
  CHECK_THAT(box.read("run"), !has("secret") && !has("OTHER") && has("# FI_X=a\\x0ab"));
  CHECK(box.argv("TOKEN=new amca --strict -am <(cat run) mpirun app") ==
        "[-x] [OMP_PLACES] [-x] [TOKEN] [-x] [UCX_TLS] [app]");
  CHECK_THAT(box.output("TOKEN=new amca -am run mpirun app"),
             has("UCX_TLS=rc") && has("OMP_PLACES=cores") && has("TOKEN=new"));
  CHECK(box.output("stat -c %a run") == "600\n");
}

TEST_CASE("a record leaves out what srun kept from the ranks") {
  const FakeMpi box;
  box.output("UCX_A=1 UCX_B=2 OMPI_MCA_pml=ob1 amca --record run srun --export=UCX_B,C=3 app");
  CHECK_THAT(box.read("run"),
             has("-x UCX_B=2\n") && has("-x C=3\n") && !has("UCX_A") && !has("ob1"));
}

TEST_CASE("a record replays Open MPI's files as they were, less their faults") {
  const FakeMpi box;
  box.write("../mpi/etc/openmpi-mca-params.conf",
            "btl = ^vader\nbtl_tcp_sndbuf = 1\nbtl_tcp_lnks = 2\nmpi_param_check = maybe\n");
  box.write("../mpi/etc/openmpi-mca-params-override.conf", "btl_tcp_links = 4\n");
  box.write("../home/.openmpi/mca-params.conf", "btl_tcp_sndbuf = 2\n");
  box.write("site", "btl -= tcp\nbtl_tcp_links = 3");
  box.output("OMPI_MCA_btl_tcp_eager_limit=lots amca --record run -am site mpirun app");
  CHECK_THAT(box.read("run"), has("not replayed") && has("\n# btl_tcp_lnks = 2\n"));
  CHECK(box.output("rm -r ../mpi/etc ../home/.openmpi; amca --strict -am run mpirun app | "
                   "grep ^OMPI_MCA | sort") ==
        "OMPI_MCA_btl=^vader,tcp\nOMPI_MCA_btl_tcp_links=4\nOMPI_MCA_btl_tcp_sndbuf=2\n");
}

TEST_CASE("mpirun's placement options are replayed as parameters") {
  const auto [options, mapping] = GENERATE(
      table<std::string, std::string>({{"--map-by socket", "package"},
                                       {"-N 2", "ppr:2:node"},
                                       {"--oversubscribe --map-by node", "node:oversubscribe"}}));
  const FakeMpi v4(4);
  const FakeMpi v5(5);
  v4.output("OMPI_MCA_rmaps_base_mapping_policy=slot amca --record run mpirun " + options + " app");
  v5.write("run", v4.read("run"));
  CHECK(v5.variable("amca --strict -am run mpirun app", "PRTE_MCA_rmaps_default_mapping_policy") ==
        mapping);
}

TEST_CASE("the first release's records and compare results replay whole") {
  const FakeMpi box(GENERATE(4, 5));
  const std::string folder = "$SOURCE/test/fixtures/records-0.1.0/";
  const std::string name = GENERATE("on-4.1", "on-5.0", "compare-winner");
  const std::string replay = "TOKEN=t amca --strict -am " + folder + name + ".conf ";
  CHECK_THAT(box.output(replay + "mpirun app"),
             has("OMPI_MCA_btl_tcp_links=2\n") && has("OMPI_MCA_pml=ob1\n") &&
                 has("_eager_limit=8k\n") && has("params_file=it's $HOME") &&
                 has("oversubscribe") && has("OMP_NUM_THREADS=2") && has("NOTE=a b # c") &&
                 has("[-x] [TOKEN]") && has("HWLOC_HIDE_ERRORS=1\n"));
  CHECK(box.argv("amca --strict -am " + folder + "no-sets.conf mpirun app") == "[app]");
  CHECK_THAT(box.run("amca diff " + folder + "no-sets.conf " + folder + name + ".conf").out,
             has("btl_tcp_links"));
}

TEST_CASE("every launch leaves one private record in the launch log") {
  FakeMpi box;
  box.variables["AMCA_RECORD_DIR"] = box.path("log");
  box.output(
      "mkdir log; ln -s \"$(command -v amca)\" mpirun; umask 0; SLURM_JOB_ID=../4:7 "
      "./mpirun --mca btl_tcp_links 2 app");
  CHECK(box.output("ls log | grep -cE '^20[0-9]{6}T[0-9.]{16}Z-\\.\\._4_7-.+-[0-9]+\\.conf$'") ==
        "1\n");
  CHECK(box.output("stat -c %a log/*") == "600\n");
  CHECK(box.variable("amca -am log/* mpirun app", "OMPI_MCA_btl_tcp_links") == "2");
  // One process, and so one process id, launches twice.
  CHECK(box.output("rm log/*; amca exec -- amca exec -- true; ls log | wc -l") == "2\n");
  CHECK(box.output("rm log/*; for i in {1..50}; do amca exec -- true & done; wait; "
                   "cat log/* | grep -c '^# command: true$'") == "50\n");
}

TEST_CASE("what launches nothing is not logged") {
  const std::string command = GENERATE("amca --dry-run mpirun app", "amca mpirun --version",
                                       "amca env", "amca explain", "amca -am gone mpirun app");
  CHECK(FakeMpi().output("mkdir log; export AMCA_RECORD_DIR=log; " + command +
                         " >out; amca exec -- ls log | wc -l") == "1\n");
}

TEST_CASE("a launch log that cannot be written stops no launch") {
  const auto [before, cause] =
      GENERATE(table<std::string, std::string>({{"", "No such file"},
                                                {"touch log;", "Not a directory"},
                                                {"mkdir log; ulimit -f 0;", "too large"}}));
  const FakeMpi box;
  CHECK_THAT(box.output("amca info >out; (" + before +
                        " AMCA_RECORD_DIR=log amca --strict mpirun app) 2>&1 | cat"),
             has("argv: [app]") && has("is not recorded") && has(cause));
  CHECK(box.output("find . -name '*.conf' | wc -l") == "0\n");
}
