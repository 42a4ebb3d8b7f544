#include "test/support/real_mpi.hpp"

using namespace amca::test;

namespace {

// The launcher's options and the program that runs these `parts` of support/conformance.c.
std::string conformance(const std::string& parts, const std::string& wrapper = "") {
  return " -n 2 " + wrapper + " " + setting_of_test("AMCA_TEST_CONFORMANCE") + " " + parts;
}

void check_conformance(const RealMpi& box, const std::string& amca) {
  // Ranks that spin would take minutes where they share cores with other tests.
  const std::string launch = "UCX_LOG_LEVEL=error timeout 60 " + amca +
                             " --mca mpi_yield_when_idle 1 mpirun --oversubscribe --bind-to none";
  CHECK(
      box.output(launch + conformance("messages collectives windows bursts files connect spawn")) ==
      "messages=ok\ncollectives=ok\nwindows=ok\nbursts=ok\nfiles=ok\nconnect=ok\nspawn=ok\n");
  CHECK(box.output(launch + conformance("threads")) == "threads=ok\n");
}

// By default, Open MPI 5's TCP fails on some hosts that have IPv6, with or without amca.
const std::string on_loopback = " --mca btl_tcp_if_include lo";

}  // namespace

TEST_CASE("each shipped set is clean and reaches the ranks") {
  const RealMpi box;
  const auto [set, proof] =
      GENERATE(table<std::string, std::string>({{"example", "btl_tcp_free_list_num=16"},
                                                {"single-node", "pml=ob1"},
                                                {"ci", "mpi_yield_when_idle=1"},
                                                {"tcp", "pml=ob1"},
                                                {"sm-benchmark", "btl_vader_eager_limit=32768"},
                                                {"debug", "mpi_show_handle_leaks=1"}}));
  CHECK(box.run("amca check " + set).status == 0);
  CHECK(box.ranks("amca --strict -am " + set + " -n 2 $PROBE " +
                  proof.substr(0, proof.find('='))) == in_all(2, {proof}));
}

TEST_CASE("a correct program stays correct under each shipped set") {
  const std::string options = GENERATE(
      as<std::string>(), "--strict -am single-node", "--strict -am ci", "--strict -am sm-benchmark",
      "--strict -am tcp" + on_loopback, "--strict -am debug" + on_loopback,
      "--strict -am example" + on_loopback, "-am btl-openib-benchmark" + on_loopback);
  check_conformance(RealMpi(), "amca " + options);
}

TEST_CASE("ucx runs a correct program, or fails where the build has no UCX") {
  const RealMpi box;
  if (box.run("ompi_info | grep 'pml: ucx'").status != 0) {
    const Result result = box.run("amca -am ucx -n 2 $PROBE");
    CHECK(result.status != 0);
    CHECK_THAT(result.out + result.err, has("ucx") && !has("hello"));
    return;
  }
  CHECK(box.run("amca check ucx").status == 0);
  check_conformance(box, "amca --strict -am ucx");
}

TEST_CASE("the shipped sets keep the exclusions of the user and of Open MPI's files") {
  const RealMpi box;
  box.write("../home/.openmpi/mca-params.conf", "osc = ^monitoring\n");
  CHECK(box.ranks("OMPI_MCA_coll=^sync amca --strict -am ci -n 2 $PROBE coll osc") ==
        in_all(2, {"coll=^sync,hcoll,ucc", "osc=^monitoring,ucx"}));
}

TEST_CASE("debug reports the leaks that it promises") {
  // A rank on its own prints them itself, where mpirun 4 may lose them on their way.
  CHECK_THAT(RealMpi().output("OMPI_MCA_ess_singleton_isolated=1 amca exec -am debug:single-node " +
                              setting_of_test("AMCA_TEST_CONFORMANCE") + " leak 2>&1"),
             has("MPI_File") && has("MPI_ALLOC_MEM"));
}

TEST_CASE("ci runs six unpinned ranks on two cores in silence") {
  const RealMpi box;
  const std::string launch =
      GENERATE("amca --strict -am ci", "amca exec --strict -am ci -- mpirun");
  CHECK(box.ranks("taskset -c 0,1 " + launch + " -H localhost:2 -n 6 $PROBE @work @cpus 2>&1") ==
        in_all(6, {"@work=ok", "@cpus=2"}));
}

TEST_CASE("ci sends messages without ptrace, and leaves Open MPI 5's windows their direct access") {
  const RealMpi box;
  const auto traced = [&](const std::string& set, const std::string& parts) {
    return box.output("amca -am " + set +
                      conformance(parts, "strace -qq -e trace=process_vm_readv,process_vm_writev") +
                      " 2>&1");
  };
  const bool has_cma = box.run("ompi_info --all --parsable | grep -E ':cma(:|$)'").status == 0;
  CHECK((traced("single-node", "messages").find("process_vm_") != std::string::npos) == has_cma);
  for (const std::string set : {"ci", "sm-benchmark"}) {
    CHECK(traced(set, "messages collectives") == "messages=ok\ncollectives=ok\n");
    // The crash without that access is too rare for a test to wait for.
    CHECK_THAT(box.output("amca env -am " + set), has("OMPI_MCA_pml") && !has("smsc"));
  }
}

// Debian's own file excludes the one component that can serve such a window.
TEST_CASE("a single rank has windows under ci if it has them without") {
  const RealMpi box;
  CHECK(box.run("amca -am ci -n 1 $PROBE @host @work").out ==
        box.run("mpirun -n 1 $PROBE @host @work").out);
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
