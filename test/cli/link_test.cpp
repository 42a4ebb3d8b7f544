#include "test/support/fake_mpi.hpp"

using namespace amca::test;

TEST_CASE("under the name mpirun, amca finds the real launcher and leaves it every option") {
  FakeMpi box;
  box.write("site", "btl_tcp_links = 2");
  box.output(
      "mkdir link copy script; ln -s \"$(command -v amca)\" link/mpirun; cp link/mpirun "
      "copy/mpirun");
  box.write("script/mpirun", "#!/bin/sh\nexec amca mpirun \"$@\"");
  const std::string folders = GENERATE("link", "link copy", "copy link copy", "script link");
  const std::string path = "for f in " + folders + "; do PATH=$PWD/$f:$PATH; done; ";
  CHECK(box.variable(path + "AMCA_SETS=site mpirun -n 1 app", "OMPI_MCA_btl_tcp_links") == "2");
  CHECK(box.argv(path + "mpirun -am site --dry-run -n 1 app") == "[--dry-run] [-n] [1] [app]");
  CHECK(box.argv(path + "amca -x A=1 -n 1 app") == "[-x] [A=1] [-n] [1] [app]");
  CHECK(box.output(path + "AMCA_SETS=gone mpirun --version") == "mpirun (Open MPI) 4.1.0\n");
}

TEST_CASE("a link that is called by its path passes on the real launcher's path") {
  const FakeMpi box;
  box.output("ln -s \"$(command -v amca)\" mpirun");
  CHECK(box.output("amca --dry-run $PWD/mpirun app") == box.path("../mpi/bin/mpirun") + " app\n");
  CHECK(box.output("PATH=$PWD:$PATH amca --dry-run mpirun app") == "mpirun app\n");
}

TEST_CASE("a link with no real launcher behind it says so") {
  const Sandbox box;
  const Result result = box.run("ln -s \"$(command -v amca)\" mpirun; PATH=$PWD mpirun app");
  CHECK(result.status == 127);
  CHECK_THAT(result.err, has("other than amca itself"));
}

namespace {

// A link named srun is first on PATH, and the site's set has a parameter and a plain variable.
class SrunLink : public FakeMpi {
 public:
  SrunLink() {
    output("ln -s \"$(command -v amca)\" ../bin/srun");
    write("site", "btl_tcp_links = 2\nhwloc_base_binding_policy = core\n-x OMP_NUM_THREADS=1");
    write("listed", "mca_base_env_list = OMP_NUM_THREADS=2");
    write("slurm.conf", "# MpiDefault=pmix\nClusterName=test");
    write("with-pmix.conf", "ClusterName=test\n mpidefault = pmix # for all\n");
    variables["PATH"] = path("../bin") + ":" + variables["PATH"];
    variables["AMCA_SETS"] = "site";
    variables["SLURM_CONF"] = "slurm.conf";
  }
};

}  // namespace

TEST_CASE("under the name srun, only a step with an MPI plugin gets plain variables") {
  const auto [command, threads] = GENERATE(
      table<std::string, std::string>({{"srun --mpi=pmix app", "1"},
                                       {"srun --mpi pmi2 --pty gdb app", "1"},
                                       {"srun --mpi=pmix --pty bash -c app", "1"},
                                       {"SLURM_MPI_TYPE=pmix srun app", "1"},
                                       {"AMCA_SETS=site:listed srun app", "unset"},
                                       {"SLURM_CONF=with-pmix.conf srun app", "1"},
                                       {"SLURM_CONF=missing srun app", "1"},
                                       {"SLURM_CONF=with-pmix.conf srun --mpi=none app", "unset"},
                                       {"srun app", "unset"}}));
  const SrunLink box;
  CAPTURE(command);
  CHECK(box.variable(command, "OMPI_MCA_btl_tcp_links") == "2");
  CHECK(box.variable(command, "OMP_NUM_THREADS") == threads);
  CHECK(box.run(command).err.empty());
}

TEST_CASE("under the name srun, what is no launch passes untouched and unlogged") {
  const std::string arguments =
      GENERATE("--help", "--pty /bin/bash -l", "--mpi=pmix -N 1 --pty zsh", "--export=NONE prted",
               "-N 1 agent -mca ess slurm", "--external-launcher agent");
  SrunLink box;
  box.variables["AMCA_RECORD_DIR"] = box.path("../etc/amca-param-sets");
  const std::string seen = " " + arguments + " | grep -v ^_=";
  CHECK(box.output("srun" + seen) == box.output("../mpi/bin/srun" + seen));
  CHECK(box.output("srun app >/dev/null; ls $AMCA_RECORD_DIR | wc -l") == "1\n");
}

TEST_CASE("a fault in the site's sets stops only a step that asks for MPI") {
  const SrunLink box;
  box.write("site", "btl_tcp_links = three\nbtl = self");
  CHECK_THAT(box.refusal("srun --mpi=pmix app"), has("bad value"));
  const Result maybe = box.run("SLURM_CONF=with-pmix.conf srun app");
  CHECK_THAT(maybe.out, has("argv: [app]") && !has("OMPI_MCA_"));
  CHECK_THAT(maybe.err, has("bad value") && has("runs without the sets"));
  const Result plain = box.run("AMCA_SETS=gone srun app");
  CHECK_THAT(plain.out, has("argv: [app]"));
  CHECK(plain.err.empty());
}

TEST_CASE("the srun link finds the real srun behind copies and wrappers") {
  const SrunLink box;
  box.output("mkdir copy; cp ../bin/srun copy/srun");
  box.write("wrapper/srun", "#!/bin/sh\nexec " + box.path("../bin/srun") + " --wrapped \"$@\"");
  CHECK(box.argv("PATH=$PWD/copy:$PATH srun -n 1 app") == "[-n] [1] [app]");
  CHECK(box.argv("PATH=$PWD/wrapper:$PATH amca srun -n 1 app") == "[--wrapped] [-n] [1] [app]");
  CHECK(box.output("mkdir log; AMCA_RECORD_DIR=log amca srun app >out; ls log | wc -l") == "1\n");
  const Result alone = box.run("PATH=../bin srun app");
  CHECK(alone.status == 127);
  CHECK_THAT(alone.err, has("other than amca itself"));
}
