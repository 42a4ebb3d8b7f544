// Each claim of the table of gates that these hosts can show, against what the job really does.
#include "test/support/real_mpi.hpp"

using namespace amca::test;

namespace {

// A job of two ranks that starts quickly, with the set "mine" on top.
class TwoRanks : public RealMpi {
 public:
  TwoRanks() { write("quick", "pml = ob1\nbtl = self,sm\nosc = sm\ncoll -= hcoll"); }

  // With what amca and the job wrote, together.
  [[nodiscard]] Result launch(const std::string& set, const std::string& question = "") const {
    write("mine", set);
    return run("timeout 60 amca -am mine:quick -n 2 $PROBE " + question + " 2>&1");
  }

  [[nodiscard]] bool has_component(const std::string& name) const {
    return output("ompi_info --parsable").find("mca:" + name + ":") != std::string::npos;
  }
};

// What coll_base_verbose shows as the priority of a component.
std::string priority_of(const std::string& component, int priority) {
  return "component available: " + component + ", priority: " + std::to_string(priority);
}

}  // namespace

TEST_CASE("a forced algorithm runs only with dynamic rules") {
  const TwoRanks box;
  const std::string forced =
      "coll_tuned_allreduce_algorithm = ring\ncoll_tuned_reduce_algorithm = 5\n"
      "coll_tuned_reduce_scatter_algorithm = 3\n";
  CHECK_THAT(box.launch(forced, "@disorder").out,
             has("mine:1: warning: 'coll_tuned_allreduce_algorithm' does nothing") &&
                 has("add 'coll_tuned_use_dynamic_rules = 1'") && has("0 @disorder=[ ]"));
  CHECK_THAT(box.launch(forced + "coll_tuned_use_dynamic_rules = 1", "@disorder").out,
             !has("warning") && has("0 @disorder=[ allreduce reduce reduce_scatter ]"));
  CHECK_THAT(box.output("amca check mine 2>&1"),
             has("allreduce algorithm ring gives wrong results") &&
                 has("reduce algorithm 5 gives") && has("reduce_scatter algorithm 3 gives"));
}

TEST_CASE("an algorithm that is wrong in place draws a note, where the release has it") {
  const TwoRanks box;
  box.write("mine", "coll_tuned_use_dynamic_rules = 1\ncoll_tuned_allgather_algorithm = sparbit");
  const bool has_it = box.output("ompi_info --all").find("sparbit") != std::string::npos;
  CHECK_THAT(box.run("amca check mine").err,
             has(has_it ? "sparbit gives wrong results with MPI_IN_PLACE" : "bad value 'sparbit'"));
}

TEST_CASE("a setting behind a switch acts once the line that amca names is added") {
  const TwoRanks box;
  const auto [set, cure, sign] = GENERATE(table<std::string, std::string, std::string>({
      {"mpi_show_mca_params_file = /dev/stdout", "mpi_show_mca_params = all",
       "automatically generated"},
      {"pml = ob1,monitoring\npml_monitoring_enable_output = 1", "pml_monitoring_enable = 1",
       "# POINT TO POINT"},
      {"coll_base_verbose = 10\ncoll_sync_priority = 77", "coll_sync_barrier_before = 100",
       priority_of("sync", 77)},
      {"coll = ^tuned\ncoll_base_verbose = 10\ncoll_tuned_priority = 77", "coll = \"\"",
       priority_of("tuned", 77)},
  }));
  CHECK_THAT(box.launch(set).out,
             has("does nothing") && has("'" + cure + "'") && has("1 hello") && !has(sign));
  CHECK_THAT(box.launch(set + "\n" + cure).out, !has("does nothing") && has(sign));
}

TEST_CASE("settings that amca calls fatal stop the job") {
  const TwoRanks box;
  const auto [set, complaint] = GENERATE(table<std::string, std::string>({
      {"btl = sm", "'btl=" + std::string(RealMpi().is_v5() ? "sm" : "vader") + "' will stop"},
      {"btl = self", "'btl=self' will stop the job"},
      {"coll = tuned,libnbc,self", "allow basic too"},
      {"coll = tuned,basic,self", "allow libnbc too"},
      {"btl = self,tcp\nbtl_tcp_if_include = lo,ib77", "names 'ib77', which this host lacks"},
      {"oob_tcp_if_include = ib77", "names 'ib77', which this host lacks"},
  }));
  const Result result = box.launch(set, "@work");
  CHECK_THAT(result.out, has(complaint) && !has("@work=ok"));
  CHECK((result.status != 0 && result.status != 124 && result.status != 125));
}

TEST_CASE("CUDA support is fatal exactly in a build without it") {
  const TwoRanks box;
  const bool built =
      box.output("ompi_info --all --parsable").find("opal_built_with_cuda_support:value:true") !=
      std::string::npos;
  const Result result = box.launch("opal_cuda_support = 1");
  CHECK((result.status == 0) == built);
  CHECK_THAT(result.out, has(built ? "1 hello" : "'opal_cuda_support=1' will stop the job"));
  CHECK((result.out.find("will stop the job") == std::string::npos) == built);
}

TEST_CASE("Open MPI refuses to change what amca calls a constant") {
  const std::vector<std::string> names = {
      "coll_tuned_bcast_algorithm_count", "btl_self_atomic_flags",
      "opal_built_with_cuda_support",     "mpi_have_sparse_group_storage",
      "coll_tuned_major_version",         "mpi_use_sparse_group_storage"};
  std::string set = "orte_base_help_aggregate = 0\n";
  for (const std::string& name : names) {
    set += name + " = 1\n";
  }
  const TwoRanks box;
  box.write("mine", set);
  // ompi_info prints the refusals itself, where mpirun 4 may lose some on their way from the ranks.
  const std::string said = box.output("amca exec -am mine -- ompi_info --all 2>&1 >/dev/null");
  for (const std::string& name : names) {
    CHECK_THAT(said, has("'" + name + "' does nothing") && has("named \"" + name + "\""));
  }
}

TEST_CASE("under UCX the TCP BTL's interfaces do not matter, and 'all' is not 'any'") {
  const TwoRanks box;
  if (!box.has_component("pml:ucx")) {
    box.write("mine", "pml = ob1\npml_ucx_priority = 90");
    CHECK_THAT(box.run("amca check mine").err, has("'pml_ucx_priority' does nothing"));
    return;
  }
  const std::string ucx = "pml = ucx\nosc = ucx\nbtl = self,tcp\nopal_common_ucx_devices = any\n";
  CHECK_THAT(box.launch(ucx + "opal_common_ucx_tls = any\nbtl_tcp_if_include = ib77").out,
             has("'btl_tcp_if_include' does nothing with 'pml=ucx' (mine:1)") && has("1 hello"));
  CHECK_THAT(box.launch(ucx + "opal_common_ucx_tls = all").out,
             has("'opal_common_ucx_tls=all' will stop the job") && !has("hello"));
}

TEST_CASE("an MTL is not even opened beside ob1") {
  const TwoRanks box;
  CHECK_THAT(box.launch("mtl = psm2\nmtl_base_verbose = 100").out,
             has("'mtl' does nothing with 'pml=ob1'") && has("1 hello") && !has("mtl components"));
}

TEST_CASE("a line that the release ignores in the user's own file is shown, and stays ignored") {
  const TwoRanks box;
  const std::string name =
      box.is_v5() ? "hwloc_base_binding_policy" : "hwloc_default_binding_policy";
  const std::string job = "amca --strict mpirun -n 1 grep Cpus_allowed_list /proc/self/status";
  const std::string bound = box.output(job);
  box.write("../home/.openmpi/mca-params.conf", name + " = none\nbtl_tcp_linsk = 2\n");
  CHECK(box.output(job) == bound);
  CHECK_THAT(box.output("amca explain --strict mpirun -n 1 true 2>&1"),
             has("mca-params.conf:1: note: Open MPI") && has("ignores '" + name + "'") &&
                 has("ignores 'btl_tcp_linsk'"));
  const Result check = box.run("amca check ~/.openmpi/mca-params.conf");
  CHECK(check.status == 1);
  CHECK_THAT(check.err, has("mca-params.conf:1: warning: Open MPI"));
}

TEST_CASE("amca knows the variables that this installation's UCX lists") {
  const RealMpi box;
  const bool has_tool =
      box.run("test -x " + setting_of_test("AMCA_TEST_MPI_BIN") + "/ucx_info").status == 0;
  box.write("mine", "-x UCX_KEEPALIVE_INTREVAL=5s\n-x UCX_TSL=tcp");
  const std::string said = box.run("amca check mine").err;
  CHECK_THAT(said, has("did you mean 'UCX_TLS'?"));
  CHECK((said.find("did you mean 'UCX_KEEPALIVE_INTERVAL'?") != std::string::npos) == has_tool);
  CHECK_THAT(box.output("amca params UCX_TLS"), has("UCX_TLS"));
}
