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
