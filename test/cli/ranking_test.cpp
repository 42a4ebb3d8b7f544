#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

std::string links(const FakeMpi& box, const std::string& launch) {
  return box.variable(launch + " -n 1 app", "OMPI_MCA_btl_tcp_links");
}

// Sets s1 to s9, each of which gives btl_tcp_links its number.
void write_numbered_sets(const FakeMpi& box) {
  for (int i = 1; i <= 9; ++i) {
    box.write("s" + std::to_string(i), "btl_tcp_links = " + std::to_string(i));
  }
}

}  // namespace

TEST_CASE("the search path is tried in order, each folder with and without .conf") {
  FakeMpi box;
  box.variables["AMCA_PATH"] = "/nonexistent:" + box.path("../extra");
  int number = 0;
  for (const char* file : {"site.conf", "site", "../mpi/share/amca-param-sets/site",
                           "../etc/amca-param-sets/site.conf", "../extra/site.conf"}) {
    box.write(file, "btl_tcp_links = " + std::to_string(++number));
    CHECK(links(box, "amca -am site") == std::to_string(number));
  }
  CHECK_THAT(box.run("amca -am site -n 1 app").err, has("hides the one in the current directory"));
  CHECK(links(box, "amca --tune site") == "2");
  CHECK(links(box, "amca -am ./site.conf") == "1");
  CHECK(links(box, "amca --mca mca_base_param_file_path ../etc/amca-param-sets -am site") == "4");
  CHECK(links(box, "OMPI_MCA_mca_base_param_file_path_force=$PWD amca -am site") == "2");
  CHECK_THAT(box.refusal("amca --mca mca_base_param_file_path /nonexistent -am site -n 1 app"),
             has("unable to locate"));
}

TEST_CASE("folders, binaries and scripts of a set's name do not count") {
  const FakeMpi box;
  box.write("site.conf", "btl_tcp_links = 2");
  const std::string rival =
      GENERATE("mkdir site", "cp /bin/true site", "echo '#!/bin/sh' >site; chmod +x site");
  CHECK(links(box, rival + "; amca --strict -am site") == "2");
}

TEST_CASE("a missing set is an error that helps, or with --allow-missing a warning") {
  const FakeMpi box;
  box.write("site.conf", "btl_tcp_links = 2");
  CHECK_THAT(box.refusal("amca -am stie -n 1 app"),
             has("did you mean 'site'?") && has(box.path("../etc/amca-param-sets")));
  CHECK_THAT(box.run("amca --allow-missing -am stie -n 1 app").err,
             has("warning: unable to locate"));
  CHECK(links(box, "AMCA_ALLOW_MISSING=1 amca -am gone:site") == "2");
}

TEST_CASE("the leftmost set wins, and a later option beats an earlier one") {
  const FakeMpi box;
  write_numbered_sets(box);
  CHECK(links(box, "amca -am s1:s2,s3") == "1");
  CHECK(links(box, "amca -am s1 -am s2:s1") == "2");
  CHECK(links(box, "amca -am s1 mpirun -am s3") == "3");
}

TEST_CASE("each source beats those below it") {
  const FakeMpi box;
  write_numbered_sets(box);
  box.write("../mpi/etc/openmpi-mca-params.conf", "btl_tcp_links = 9");
  const std::string outer = "AMCA_SETS=s7 amca exec -am s6 -- ";
  CHECK(links(box, "amca") == "unset");
  CHECK(links(box, "AMCA_SETS=s7 amca") == "7");
  box.write("../home/.openmpi/mca-params.conf", "btl_tcp_links = 8");
  CHECK(links(box, "AMCA_SETS=s7 amca") == "8");
  CHECK(links(box, outer + "amca") == "6");
  CHECK(links(box, outer + "amca --strict -am s5") == "5");
  CHECK(links(box, outer + "amca --tune s4 -am s5") == "4");
  CHECK(links(box, outer + "env OMPI_MCA_btl_tcp_links=3 amca --tune s4") == "3");
  CHECK(links(box, "OMPI_MCA_btl_tcp_links=3 amca exec -- amca --tune s4") == "3");
  CHECK(links(box, "OMPI_MCA_btl_tcp_links=3 amca --mca btl_tcp_links 2") == "2");
}

TEST_CASE("a warning says where the environment or the override file changes a value") {
  const FakeMpi box;
  box.write("site", "btl_tcp_eager_limit = 64k");
  CHECK_THAT(box.run("OMPI_MCA_btl_tcp_eager_limit=1 amca -am site -n 1 app").err,
             has("site:1: warning: 'btl_tcp_eager_limit=64k' is overridden"));
  CHECK(box.run("OMPI_MCA_btl_tcp_eager_limit=65536 amca -am site -n 1 app").err.empty());
  box.write("../mpi/etc/openmpi-mca-params-override.conf", "btl_tcp_eager_limit = 2");
  CHECK_THAT(box.run("amca -am site -n 1 app").err, has("the override file enforces '2'"));
}

TEST_CASE("an inner amca keeps an outer one's variables and folded settings") {
  const FakeMpi box(5);
  const std::string nested =
      "amca exec -x A=1 --mca rmaps_base_oversubscribe 1 -- amca --mca mapby node mpirun app";
  CHECK(box.argv(nested) == "[-x] [A] [app]");
  CHECK(box.variable(nested, "PRTE_MCA_rmaps_default_mapping_policy") == "node:oversubscribe");
}

TEST_CASE("an include is found beside its file, and that file's own lines win") {
  const FakeMpi box;
  box.write("sets/top.conf", "btl_tcp_links = 1\n-am base -am sub/more.conf");
  box.write("sets/base.conf", "btl_tcp_links = 2\nbtl_tcp_sndbuf = 2\npml = ob1");
  box.write("sets/sub/more.conf", "btl_tcp_sndbuf = 3");
  box.write("base.conf", "pml = cm");
  CHECK_THAT(box.output("amca --strict -am sets/top.conf -n 1 app"),
             has("btl_tcp_links=1\n") && has("btl_tcp_sndbuf=3\n") && has("pml=ob1\n"));
}

TEST_CASE("a project's own flag fixes the project, so one name can hold a value in each") {
  CHECK_THAT(FakeMpi(5).output("amca --omca mca_base_verbose a --prtemca mca_base_verbose b "
                               "--pmixmca mca_base_verbose c -n 1 app"),
             has("OMPI_MCA_mca_base_verbose=a") && has("PRTE_MCA_mca_base_verbose=b") &&
                 has("PMIX_MCA_mca_base_verbose=c"));
}

TEST_CASE("a bad value stops a launch only where amca is what applies it") {
  const FakeMpi box;
  CHECK_THAT(box.refusal("amca --mca btl_tcp_links three -n 1 app"), has("error: bad value"));
  CHECK(links(box, "amca mpirun --mca btl_tcp_links three") == "three");
  CHECK(links(box, "OMPI_MCA_btl_tcp_links=three amca") == "three");
  CHECK(links(box, "amca --no-check --mca opal_btl_tcp_links three") == "three");
  CHECK_THAT(box.refusal("OMPI_MCA_btl_tcp_links=three amca --strict -n 1 app"),
             has("warning: bad value"));
  CHECK(box.variable("amca --mca btl self,bespoke -n 1 app", "OMPI_MCA_btl") == "self,bespoke");
}

TEST_CASE("explain shows the exported variable that a set overrides") {
  const FakeMpi box;
  box.write("mine", "-x OMP_NUM_THREADS=4");
  const auto setting = box.json("OMP_NUM_THREADS=8 amca explain --json -am mine")["settings"][0];
  CHECK(setting["value"] == "4");
  CHECK(setting["overrides"][0] == nlohmann::json{{"value", "8"}, {"origin", "environment"}});
  CHECK_THAT(box.output("TOKEN=secret amca explain -x TOKEN=other"),
             has("$TOKEN") && !has("secret"));
}

TEST_CASE("a component path in Open MPI's own file allows a component from outside") {
  const FakeMpi box;
  CHECK_THAT(box.refusal("amca --mca btl self,outside -n 1 app"), has("unknown btl component"));
  box.write("../mpi/etc/openmpi-mca-params.conf", "mca_base_component_path = /opt/components");
  CHECK(box.variable("amca --mca btl self,outside -n 1 app", "OMPI_MCA_btl") == "self,outside");
}
