#include "test/support/real_mpi.hpp"

using namespace amca::test;

TEST_CASE("a logged launch replays without its options, variables and files") {
  const RealMpi box;
  const std::string placement = GENERATE("--bind-to none", "--map-by ppr:1:core --bind-to core",
                                         "--oversubscribe --map-by node --bind-to socket");
  const std::string job =
      " -n 2 sh -c '$PROBE btl_vader_fbox_max \\$UCX_TLS; "
      "echo $OMPI_COMM_WORLD_RANK $(grep Cpus_allowed_list /proc/self/status)'";
  box.write("../home/.openmpi/mca-params.conf",
            "btl_vader_fbox_max = 3\npml = ob1\nbtl = self,vader\n");
  const std::string ran =
      box.ranks("mkdir log; UCX_TLS=self AMCA_RECORD_DIR=log amca mpirun " + placement + job);
  CHECK_THAT(ran,
             has("1 btl_vader_fbox_max=3") && has("1 $UCX_TLS=self") && has("1 Cpus_allowed_list"));
  CHECK(box.ranks("rm -r ../home/.openmpi; amca --strict --record again -am log/* mpirun" + job) ==
        ran);
  CHECK_THAT(box.output("amca diff log/* again"), has("The settings are the same."));
}

TEST_CASE("an installation does not differ from its own saved output") {
  // A CUDA build works out btl_smcuda_exclusivity from another parameter's value in its files.
  CHECK_THAT(RealMpi().output(
                 "amca diff mpirun <(ompi_info --all --parsable) | grep -v btl_smcuda_exclusivity"),
             has("A  mpirun") && !has("->") && !has("Components"));
}
