// The lines of a set whose meaning depends on the caller: `-=`, and lines from job scripts.
#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

struct Removal {
  std::string before;  // what the command line starts with
  std::string list;
};

FakeMpi& with_sets(FakeMpi& box) {
  box.write("no-tcp.conf", "btl -= tcp");
  box.write("listed.conf", "btl = self,tcp");
  box.write("excluded.conf", "btl = ^uct");
  box.write("no-ofi.conf", "btl -= ofi");
  return box;
}

}  // namespace

TEST_CASE("-= takes components out of whatever list is in force") {
  FakeMpi box(GENERATE(4, 5));
  const auto [before, list] = GENERATE(
      Removal{"amca -am no-tcp", "^tcp"}, Removal{"amca -am no-tcp:listed", "self"},
      Removal{"amca -am no-tcp:no-ofi:excluded", "^uct,ofi,tcp"},
      Removal{"OMPI_MCA_btl=^uct amca -am no-tcp", "^uct,tcp"},
      Removal{"OMPI_MCA_btl=self,tcp amca -am no-tcp", "self"},
      Removal{"OMPI_MCA_btl=^uct AMCA_SETS=no-tcp amca", "^uct,tcp"},
      Removal{"mkdir ~/.openmpi; echo btl=^uct,tcp >~/.openmpi/mca-params.conf; amca -am no-ofi",
              "^uct,tcp,ofi"},
      Removal{"OMPI_MCA_btl=^uct amca exec -am no-ofi -- amca -am no-tcp", "^uct,ofi,tcp"},
      Removal{"amca exec -am no-tcp -- amca -am no-tcp", "^tcp"},
      Removal{"amca -am listed:no-tcp", "self,tcp"},
      Removal{"amca -am no-tcp --mca btl ^uct", "^uct"},
      Removal{"OMPI_MCA_btl=self,tcp AMCA_SETS=no-tcp amca", "self,tcp"});
  CAPTURE(before);
  CHECK(with_sets(box).variable(before + " --strict --record r -n 1 app", "OMPI_MCA_btl") == list);
  CHECK(box.variable("amca --strict -am ./r -n 1 app", "OMPI_MCA_btl") == list);
}

TEST_CASE("-= never empties an include list in silence") {
  FakeMpi box;
  with_sets(box).write("only-tcp.conf", "btl = tcp");
  CHECK_THAT(box.refusal("amca -am no-tcp:only-tcp -n 1 app"), has("leaves nothing of 'btl=tcp'"));
  const Result users = box.run("OMPI_MCA_btl=tcp amca -am no-tcp -n 1 app");
  CHECK_THAT(users.err, has("is kept as it is"));
  CHECK_THAT(users.out, has("OMPI_MCA_btl=tcp\n"));
  const Result sites = box.run("AMCA_SETS=only-tcp amca -am no-tcp -n 1 app");
  CHECK_THAT(sites.err, has("using btl=^tcp"));
  CHECK_THAT(sites.out, has("OMPI_MCA_btl=^tcp\n"));
}

TEST_CASE("-= is translated, checked and explained like any other line") {
  FakeMpi box;
  CHECK(with_sets(box).variable("OMPI_MCA_btl=self,vader amca -am <(echo btl -= sm) -n 1 app",
                                "OMPI_MCA_btl") == "self");
  CHECK_THAT(box.refusal("amca -am <(echo btl_tcp_links -= 1) -n 1 app"), has("is none"));
  CHECK_THAT(box.run("amca check <(echo btl -= tpc)").err, has("did you mean 'tcp'"));
  const auto btl = box.json("amca explain --json -am no-tcp:listed")["settings"][0];
  CHECK(btl["value"] == "self");
  CHECK_THAT(btl["origin"].get<std::string>(), has("no-tcp.conf:1"));
  CHECK(btl["overrides"][0]["value"] == "self,tcp");
}

TEST_CASE("-= finds a component under its other name in the user's file") {
  const FakeMpi box(5);
  box.write("../home/.openmpi/mca-params.conf", "btl = self,vader,tcp\n");
  CHECK(box.variable("amca -am <(echo btl -= sm) -n 1 app", "OMPI_MCA_btl") == "self,tcp");
}

TEST_CASE("an export line takes a batch job's variable, which a check can do without") {
  const FakeMpi box;
  box.write("job.conf", "export OMPI_MCA_btl_tcp_links=$SLURM_NTASKS");
  CHECK(box.variable("SLURM_NTASKS=3 amca --strict -am job -n 1 app", "OMPI_MCA_btl_tcp_links") ==
        "3");
  CHECK_THAT(box.refusal("amca -am job -n 1 app"), has("'SLURM_NTASKS' is not set"));
  CHECK_THAT(box.output("amca check job 2>&1"), has("only inside a job"));
  CHECK(box.run("SLURM_NTASKS=many amca check job").status == 1);
}

TEST_CASE("a site's default may extend the user's value") {
  const FakeMpi box;
  box.write("site.conf", "export A=/site:$A \"B=/site:$B\"");
  const std::string launch = "A=/a B=/b AMCA_SETS=site amca exec --record r -- env";
  CHECK_THAT(box.output(launch), has("A=/site:/a\n") && has("B=/site:/b\n"));
}

TEST_CASE("a record of a literal $ replays under --strict") {
  const FakeMpi box;
  box.output("amca --record r --omca btl_tcp_if_exclude \"\\$A' b\" -x 'C=$D' -n 1 app");
  CHECK_THAT(box.output("amca --strict -am ./r -n 1 app"), has("C=$D") && has("=$A' b"));
}

TEST_CASE("values that Open MPI reads as they were meant are accepted") {
  const FakeMpi box(GENERATE(4, 5));
  const std::string line = GENERATE("btl_tcp_links=false", "rmaps_base_mapping_policy=ppr:1:skt",
                                    "rmaps_base_mapping_policy=ppr:1:thread");
  CHECK_THAT(box.output("amca --strict -am <(echo " + line + ") -n 1 app"),
             has(line.substr(line.find('='))));
}

TEST_CASE("values that Open MPI misreads or refuses are errors") {
  const FakeMpi box;
  CHECK_THAT(box.refusal("amca --mca btl_tcp_links true -n 1 app"), has("did you mean '1'"));
  CHECK_THAT(box.refusal("amca --mca rmaps_base_mapping_policy skt -n 1 app"), has("'skt' is not"));
}
