#include "test/support/fake_mpi.hpp"

using namespace amca::test;

TEST_CASE("without Open MPI's mpirun on PATH, its ompi_info is asked") {
  const FakeMpi box(4);
  box.write("../bin/mpirun", "#!/bin/sh\necho 'HYDRA build details:'");
  const std::string before = GENERATE(
      "true",
      "rm ../bin/mpirun ../mpi/bin/mpirun; ln -s /usr/bin/cat ../bin; PATH=${PATH%%:/usr/bin*}");
  const std::string path = "PATH=$PWD/../bin:$PATH; " + before + "; ";
  CHECK(box.variable(path + "amca --strict --mca btl self,sm srun app", "OMPI_MCA_btl") ==
        "self,vader");
}

TEST_CASE("an external PRRTE is found where mpirun would find it") {
  const FakeMpi box(5);
  box.write("prrte/bin/prterun", "#!/bin/sh\n");
  box.output("mv ../mpi/bin/prte_info prrte/bin");
  const std::string launch = " amca --strict --mca plm_ssh_agnet a -n 1 app";
  CHECK_THAT(box.refusal(launch), has("cannot check"));
  const std::string hint = GENERATE(
      "OMPI_PRTERUN=$PWD/prrte/bin/prterun", "PRTE_PREFIX=$PWD/prrte", "PATH=$PATH:$PWD/prrte/bin",
      R"(echo "config:cli: '--with-prrte=$PWD/prrte'" >>../mpi/ompi_info.txt; echo >>../mpi/bin/ompi_info;)");
  CHECK_THAT(box.refusal(hint + launch), has("did you mean 'plm_ssh_agent'?"));
}

TEST_CASE("OpenSHMEM's parameters come from oshmem_info") {
  const FakeMpi box;
  box.write("../mpi/bin/oshmem_info",
            "#!/bin/sh\necho 'mca:memheap:buddy:version:\"component:4.0.0\"'\n"
            "printf 'mca:memheap:base:param:memheap_base_size:%s\\n' value:0 type:int");
  CHECK_THAT(box.refusal("amca --mca memheap_base_size lots -n 1 app"), has("would read it as 0"));
}

TEST_CASE("a component that the build lacks is dropped, and one that does not load here is not") {
  const FakeMpi box;
  const std::string launch = "amca --mca btl openib,self -n 1 app";
  CHECK(box.variable(launch, "OMPI_MCA_btl") == "self");
  CHECK_THAT(box.run(launch).err,
             has("this build of Open MPI 4.1.4 has no btl component 'openib'"));
  CHECK_THAT(box.run("amca --mca btl openib -n 1 app").err,
             has("warning") && has("MPI_Init stops"));
  CHECK(box.variable("touch ../mpi/lib/mca_btl_openib.so; " + launch, "OMPI_MCA_btl") ==
        "openib,self");
}

TEST_CASE("a release that is newer than the tables draws a note") {
  const FakeMpi box(5);
  CHECK_THAT(box.run("sed -i s/5.0.3/7.0.0/ ../mpi/ompi_info.txt; amca explain --strict").err,
             has("note: this Open MPI or its PRRTE is newer than amca's tables"));
}
