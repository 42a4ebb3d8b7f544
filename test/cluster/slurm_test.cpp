#include <regex>

#include "launcher/command_line/srun_line.hpp"
#include "test/cluster/cluster.hpp"

using namespace amca::test;

TEST_CASE("settings reach srun's ranks, whatever is exported") {
  const Cluster box;
  const auto [before, option] = GENERATE(
      table<std::string, std::string>({{"", ""},
                                       {"", "--export=NONE"},
                                       {"", "--accel-bind v --export ALL --export KEPT,B=2"},
                                       {"SLURM_EXPORT_ENV=NONE", ""},
                                       {"SLURM_EXPORT_ENV=ALL SRUN_EXPORT_ENV=KEPT", ""}}));
  CHECK(box.ranks(before + " KEPT=1 amca --strict -am site srun -N 2 --mpi=pmix " + option +
                  Cluster::question) == Cluster::answer());
}

TEST_CASE("each component of a heterogeneous job gets the settings") {
  const Cluster box;
  const std::string part = " -N 1 /bin/sh -c 'echo $OMPI_MCA_btl_tcp_links $A $SECRET' ";
  const std::string parts = part + ":" + part + "\n";
  // A later component takes over the --export of an earlier one.
  box.write("steps", "SLURM_EXPORT_ENV=NONE amca -am site srun" + parts +
                         "amca -am site srun --export=A=a" + parts);
  CHECK(box.output("SECRET=1 salloc -N 1 : -N 1 sh steps") == "2\n2\n2 a\n2 a\n");
}

TEST_CASE("a value in --export beats a set's") {
  const std::string list = GENERATE("ALL,", "");
  CHECK(Cluster().ranks("amca --strict -am site srun -w h2 --mpi=pmix --export=" + list +
                        "UCX_TLS=mine,OMPI_MCA_btl_tcp_links=3 $PROBE '$UCX_TLS' btl_tcp_links "
                        "pml") == in_all(1, {"$UCX_TLS=mine", "btl_tcp_links=3", "pml=ob1"}));
}

TEST_CASE("with ALL the caller's variable beats --export, as it does without amca") {
  const Cluster box;
  const std::string line = " srun -w h2 --export=ALL,A=list printenv A";
  const Result result = box.run("A=caller amca -am site" + line);
  CHECK(result.out == "caller\n");
  CHECK(result.out == box.output("A=caller" + line));
  CHECK_THAT(result.err, has("'A=list' in --export has no effect"));
}

TEST_CASE("the table has every option in the help of srun and sbatch") {
  const std::string program = GENERATE("srun", "sbatch");
  const Cluster box;
  const std::string help = box.output(program + " --help");
  const std::regex option(R"(\n +(-(.), +)?--([a-z_0-9-]+)(=?))");
  std::size_t count = 0;
  for (auto it = std::sregex_iterator(help.begin(), help.end(), option);
       it != std::sregex_iterator(); ++it, ++count) {
    const std::string name = (*it)[3];
    CAPTURE(program, name);
    const auto argument = amca::find_slurm_option(name, program == "sbatch").argument;
    CHECK(argument != amca::SlurmArgument::unknown);
    // The help does not always show an argument where there is one, so the program is asked.
    const bool needs_one =
        box.run(program + " --" + name + " </dev/null").err.find("requires an argument") !=
        std::string::npos;
    CHECK(needs_one == (argument == amca::SlurmArgument::next_word));
  }
  CHECK(count > 80);
}

// The Slurm here may be older than those variables, so the test sets them as Slurm does.
TEST_CASE("Slurm's own parameters draw no warning, and stay beside a set's") {
  const Cluster box;
  const std::string job =
      "SLURM_JOB_ID=1 OMPI_MCA_orte_precondition_transports=1-2 "
      "{OMPI,PRTE}_MCA_plm_slurm_args=--external-launcher ";
  box.write("more", "plm_slurm_args = --mem=0\n");
  const std::string variable = box.is_v5() ? "PRTE_MCA_plm_slurm_args" : "OMPI_MCA_plm_slurm_args";
  CHECK(box.output("env " + job + "amca exec --strict --record saved -am more -- printenv " +
                   variable + " OMPI_MCA_orte_precondition_transports") ==
        "--mem=0 --external-launcher\n1-2\n");
  CHECK_THAT(box.read("saved"), has("= --mem=0\n") && !has("external") && !has("1-2"));
  CHECK(box.output("amca --strict --mca orte_precondition_transports 3-4 srun -w h2 printenv "
                   "OMPI_MCA_orte_precondition_transports") == "3-4\n");
}

TEST_CASE("what the user excluded stays excluded") {
  CHECK(Cluster().ranks("KEPT=1 SECRET=1 OMPI_MCA_btl_tcp_sndbuf=1 amca -am site srun -w h2 "
                        "--mpi=pmix --export=KEPT "
                        "$PROBE '$KEPT' '$SECRET' btl_tcp_sndbuf") ==
        in_all(1, {"$KEPT=1", "$SECRET is unset", "btl_tcp_sndbuf=0"}));
}

TEST_CASE("a setting that only mpirun honours draws a warning under srun") {
  const Result result =
      Cluster().run("amca --mca hwloc_base_binding_policy none srun -w h2 hostname");
  CHECK(result.out == "h2\n");
  CHECK_THAT(result.err, has("warning: 'hwloc_base_binding_policy' is for mpirun"));
}

TEST_CASE("mpirun works through amca inside salloc") {
  CHECK(Cluster().ranks(std::string("salloc -N 2 -n 2 amca -am site mpirun") + Cluster::question) ==
        Cluster::answer());
}

TEST_CASE("amca works inside a batch job and in front of sbatch") {
  const Cluster box;
  const auto [submit, launch] = GENERATE(
      table<std::string, std::string>({{"sbatch", "amca -am site mpirun"},
                                       {"sbatch --export=NONE", "amca -am site srun --mpi=pmix"},
                                       {"amca exec -am site -- sbatch", "srun --mpi=pmix"},
                                       {"amca exec -am site -- sbatch", "amca mpirun"}}));
  // A job that is exported nothing sets up its own environment, as one does with modules.
  box.write("job.sh", "#!/bin/bash\n" +
                          box.output("declare -p PATH PROBE AMCA_PATH AMCA_CACHE_DIR SLURM_CONF") +
                          launch + Cluster::question);
  CHECK(box.ranks(submit +
                  " -N 2 -n 2 -o out -e err job.sh >/dev/null\n"
                  "while [ -n \"$(squeue -h)\" ]; do sleep 0.2; done; cat out; cat err >&2") ==
        Cluster::answer());
}

TEST_CASE("the srun link gives MPI steps the site's sets, and leaves other steps as they were") {
  Cluster box;
  box.output("mkdir link log; ln -s \"$(command -v amca)\" link/srun");
  const std::string linked = "AMCA_SETS=site AMCA_RECORD_DIR=$PWD/log PATH=$PWD/link:$PATH ";
  CHECK(box.ranks(linked + "srun -N 2 --mpi=pmix --export=NONE" + Cluster::question) ==
        Cluster::answer());
  // mpirun starts its daemons with the link, which neither logs that nor applies anything.
  CHECK(box.ranks("rm log/*; " + linked + "salloc -N 2 -n 2 amca mpirun" + Cluster::question) ==
        Cluster::answer());
  CHECK(box.output("cat log/* | grep -cE '^# (job: [0-9]+|hosts: h\\[1-2\\])$'") == "2\n");

  const std::string step =
      "srun -w h2 sh -c 'echo ${UCX_TLS-unset}; exit 3' 2>err; echo $?; cat err";
  CHECK(box.output(linked + step) == box.output(step));
  CHECK_THAT(box.output(linked + "script -qec \"srun --pty bash -c 'echo at \\$HOSTNAME; env'\" "
                                 "/dev/null"),
             has("at h1") && !has("btl_tcp_links"));
}

TEST_CASE("scancel ends a job as it does without amca") {
  const Cluster box;
  const auto cancelled = [&](const std::string& launcher) {
    return box.output("rm -f pid; " + launcher +
                      " -w h2 sh -c 'echo $$ >pid; exec sleep 100' &\n"
                      "until [ -s pid ]; do sleep 0.05; done; scancel -u root; wait $!; echo $?; ! "
                      "kill -0 $(cat pid)");
  };
  CHECK(cancelled("amca -am site srun") == cancelled("srun"));
}
