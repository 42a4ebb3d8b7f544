#include "test/cluster/cluster.hpp"

using namespace amca::test;

TEST_CASE("settings reach srun's ranks, whatever is exported") {
  const Cluster box;
  const auto [before, option] = GENERATE(
      table<std::string, std::string>({{"", ""},
                                       {"", "--export=NONE"},
                                       {"", "--export ALL --export KEPT,B=2"},
                                       {"SLURM_EXPORT_ENV=NONE", ""},
                                       {"SLURM_EXPORT_ENV=ALL SRUN_EXPORT_ENV=KEPT", ""}}));
  CHECK(box.ranks(before + " KEPT=1 amca --strict -am site srun -N 2 --mpi=pmix " + option +
                  Cluster::question) == Cluster::answer());
}

TEST_CASE("each component of a heterogeneous job gets the settings") {
  const std::string part = " -N 1 /usr/bin/printenv OMPI_MCA_btl_tcp_links ";
  CHECK(Cluster().output("salloc -N 1 : -N 1 env SLURM_EXPORT_ENV=NONE amca -am site srun" + part +
                         ":" + part) == "2\n2\n");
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
