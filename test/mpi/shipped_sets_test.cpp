#include "test/support/real_mpi.hpp"

using namespace amca::test;

TEST_CASE("each shipped set is clean, and collectives, one-sided and MPI-IO work with it") {
  const RealMpi box;
  const auto [set, proof] =
      GENERATE(table<std::string, std::string>({{"example", "btl_tcp_links=2"},
                                                {"single-node", "pml=ob1"},
                                                {"ci", "mpi_yield_when_idle=1"},
                                                {"tcp", "osc=^ucx"},
                                                {"ucx", "pml=ucx"},
                                                {"sm-benchmark", "btl_vader_eager_limit=32768"},
                                                {"debug", "mpi_show_handle_leaks=1"}}));
  CHECK(box.run("amca check " + set).status == 0);
  CHECK(box.ranks("unset UCX_MEM_EVENTS; amca --strict -am " + set + " -n 2 $PROBE @work " +
                  proof.substr(0, proof.find('='))) == in_all(2, {"@work=ok", proof}));
}

TEST_CASE("ci runs six unpinned ranks on two cores in silence") {
  const RealMpi box;
  const std::string launch =
      GENERATE("amca --strict -am ci", "amca exec --strict -am ci -- mpirun");
  CHECK(box.ranks("taskset -c 0,1 " + launch + " -H localhost:2 -n 6 $PROBE @work @cpus 2>&1") ==
        in_all(6, {"@work=ok", "@cpus=2"}));
}

TEST_CASE("ci never reads another process's memory, which needs ptrace") {
  const RealMpi box;
  const std::string job =
      " -n 2 strace -qq -e trace=process_vm_readv,process_vm_writev $PROBE @work 2>&1";
  CHECK(box.ranks("amca -am ci" + job) == in_all(2, {"@work=ok"}));
  CHECK_THAT(box.output("amca -am single-node" + job), has("process_vm_"));
}

TEST_CASE("one-sided communication works under ci with a single rank too") {
  CHECK(RealMpi().ranks("amca -am ci -n 1 $PROBE @work") == "0 @work=ok");
}

TEST_CASE("ci leaves the guard against root in place") {
  CHECK_THAT(RealMpi().output("amca --dry-run -am ci -n 1 app"),
             has("mpirun") && !has("ROOT") && !has("root "));
}

TEST_CASE("a CMake project runs its MPI tests through a set") {
  const RealMpi box;
  box.output("cmake --install $BUILD --prefix $PWD/prefix");
  CHECK_THAT(
      box.output("cmake -S $SOURCE/test/example-project -B build -DCMAKE_PREFIX_PATH=$PWD/prefix "
                 "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--allow-shlib-undefined -DCMAKE_C_COMPILER=cc && "
                 "cmake --build build && "
                 "ctest --test-dir build && grep MPIEXEC_EXECUTABLE: build/CMakeCache.txt"),
      has("100% tests passed") && has("=" + setting_of_test("AMCA_TEST_MPI_BIN") + "/mpiexec"));
}
