#include "test/support/fake_mpi.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca::test;
using nlohmann::json;

namespace {

json named(const json& list, const std::string& name) {
  const auto found =
      std::ranges::find_if(list, [&](const json& item) { return item["name"] == name; });
  return found == list.end() ? json() : *found;
}

}  // namespace

TEST_CASE("explain tells each value's level, origin and what it overrode") {
  const FakeMpi box;
  box.write("site.conf", "# site\nbtl_tcp_links = 2\n-x TOKEN");
  box.write("../mpi/etc/openmpi-mca-params.conf", "btl_tcp_links = 4\npml = ob1");
  const std::string launch = " -am site --mca btl_tcp_links 3 mpirun -n 2 app";
  const json report = box.json("TOKEN=secret amca explain --json" + launch);
  const json links = named(report["settings"], "btl_tcp_links");
  CHECK(links["value"] == "3");
  CHECK(links["project"] == "ompi");
  CHECK(links["level"] == 4);
  CHECK(links["origin"] == "command line");
  CHECK(links["overrides"] ==
        json{{{"value", "2"}, {"origin", box.path("site.conf") + ":2"}},
             {{"value", "4"}, {"origin", box.path("../mpi/etc/openmpi-mca-params.conf") + ":1"}},
             {{"value", "1"}, {"origin", "default"}}});
  CHECK(named(report["settings"], "pml")["value"] == "ob1");
  CHECK(report["argv"] == json{"mpirun", "-x", "TOKEN", "-n", "2", "app"});
  CHECK_THAT(
      box.output("TOKEN=secret amca explain" + launch),
      has("site.conf:2") && has("mpirun -x TOKEN -n 2 app") && !has("secret") && !has("argv:"));
}

TEST_CASE("check fails on warnings and errors, but not on notes or the caller's environment") {
  const FakeMpi box;
  box.write("good.conf", "btl = self,sm\ncoll_hcoll_enable = 0\n-x NOT_SET_HERE");
  box.write("bad.conf", "-am good\nbtl_tcp_lnks = 3");
  const Result good = box.run("OMPI_MCA_typo=1 AMCA_SETS=bad amca check good");
  CHECK(good.status == 0);
  CHECK_THAT(good.err, has("good.conf:1: note:"));
  const Result bad = box.run("amca check good bad.conf");
  CHECK(bad.status == 1);
  CHECK_THAT(bad.err, has("bad.conf:2: warning: unknown parameter 'btl_tcp_lnks'; did you mean "
                          "'btl_tcp_links'?\n"));
  CHECK(box.run("amca check gone").status == 1);

  const json typo = named(box.json("amca check --json bad")["diagnostics"], "btl_tcp_lnks");
  CHECK(typo["severity"] == "warning");
  CHECK(typo["file"] == box.path("bad.conf"));
  CHECK(typo["line"] == 2);
  CHECK(typo["suggestion"] == "btl_tcp_links");
}

TEST_CASE("check --max-level keeps sets to their audience") {
  const FakeMpi box(5);
  box.write("site", "btl_tcp_links = 2\nplm_ssh_agent = ssh");
  CHECK(box.run("amca check --max-level tuner-basic site").status == 0);
  const Result result = box.run("amca check --max-level 3 site");
  CHECK(result.status == 1);
  CHECK_THAT(result.err,
             has("site:1: warning: 'btl_tcp_links' is of level 4") && !has("plm_ssh_agent"));
}

TEST_CASE("saved output stands in for an installation") {
  Sandbox box;
  box.variables["AMCA_LAUNCHER"] = "/nonexistent/mpirun";
  box.write("ompi.txt", made_up_ompi_info(5));
  box.write("prte.txt", made_up_prte_info());
  box.write("site", "plm_rsh_agent = ssh\nbtl = self,vader");
  CHECK(box.run("amca check --from ompi.txt --from prte.txt site").status == 0);
  CHECK_THAT(box.run("amca check --from ompi.txt site").err,
             has("warning: cannot check") && has("prte_info --all"));
  CHECK_THAT(box.run("amca check site").err, has("warning: cannot check"));
  CHECK_THAT(box.output("amca params --from prte.txt"), has("plm_ssh_agent = ssh : rsh"));
  CHECK_THAT(box.output("cat ompi.txt prte.txt | amca info --from -"),
             has("Open MPI 5.0.3") && has("PRRTE 3.0.5"));
  CHECK_THAT(box.refusal("amca info --from site"), has("is not the output of"));
}

TEST_CASE("params shows the users' levels, or every level for a pattern") {
  const FakeMpi box(5);
  const auto lists = [&](const std::string& arguments, const std::string& name) {
    return !named(box.json("amca params --json " + arguments), name).is_null();
  };
  CHECK(lists("", "btl_tcp_if_include"));
  CHECK_FALSE(lists("", "btl_tcp_links"));
  CHECK(lists("--level tuner-basic", "btl_tcp_links"));
  CHECK_FALSE(lists("--level 4 tcp", "btl_tcp_flags"));
  CHECK(lists("'LEAVE PINNED'", "mpi_leave_pinned"));
  CHECK(lists("btl_vader_eager", "btl_sm_eager_limit"));
  CHECK(lists("'btl_*_links'", "btl_tcp_links"));
  CHECK(named(box.json("amca params --json agent"), "plm_ssh_agent")["level"].is_null());
  const json pinned = named(box.json("amca params --json pinned"), "mpi_leave_pinned");
  CHECK(pinned["default"] == "auto");
  CHECK(pinned["synonyms"] == json{"opal_leave_pinned"});
}

TEST_CASE("info lists each project's components, apart from those that do not load") {
  const json projects = FakeMpi(5).json("amca info --json")["projects"];
  CHECK(named(projects, "ompi")["components"].size() == 8);
  CHECK(named(named(projects, "ompi")["not_loadable"], "bespoke")["framework"] == "btl");
  CHECK(named(named(projects, "prte")["components"], "ssh")["version"] == "3.0.5");
}

TEST_CASE("list gives each set's description, and marks hidden ones") {
  const FakeMpi box;
  box.write("../etc/amca-param-sets/site.conf", "# For \"all\" \xFF jobs\n");
  box.write("site.conf", "# Mine\n");
  box.write("notes.txt", "# Not a set\n");
  const json sets = box.json("amca list --json");
  CHECK(sets.front()["description"] == "For \"all\" \xEF\xBF\xBD jobs");
  CHECK(sets.back() == json{{"name", "site"},
                            {"path", box.path("site.conf")},
                            {"description", "Mine"},
                            {"hidden", true}});
  CHECK_THAT(box.output("amca list"),
             has("site  (hidden) Mine") && has("single-node") && !has("notes"));
}

TEST_CASE("a record is flat, keeps secrets out and replays on the other version") {
  const FakeMpi v5(5);
  const FakeMpi v4(4);
  v5.write("base",
           "rmaps_base_oversubscribe = 1\norte_startup_timeout = 5\nbtl_tcp_links = 1\n-x TOKEN");
  v5.write("site", "-am base\nmpi_show_mca_params_file = \" a # b\"");
  v5.output(
      "TOKEN=secret PRTE_MCA_mapby=node amca --record run.conf -am site --mca btl_tcp_links 2 "
      "mpirun -x 'A=b c' app $'x\\ny=1'");
  const std::string record = v5.read("run.conf");
  CHECK_THAT(record, has("Open MPI 5.0.3") && has("# from " + v5.path("base") + ":1") &&
                         !has("secret") && !has("\n-am"));

  v4.write("run.conf", record);
  CHECK_THAT(v4.output("TOKEN=other amca --strict -am run mpirun app"),
             has("[-x] [TOKEN] [-x] [A=b c] [app]") &&
                 has("OMPI_MCA_rmaps_base_oversubscribe=1\n") &&
                 has("OMPI_MCA_rmaps_base_mapping_policy=node\n") &&
                 has("OMPI_MCA_orte_startup_timeout=5\n") && has("btl_tcp_links=2\n") &&
                 has("params_file= a # b\n") && !has("MCA_y"));
}

TEST_CASE("a record never replaces a set in use, and a refused launch writes none") {
  const FakeMpi box;
  box.write("base", "btl_tcp_links = 1");
  box.write("site", "-am base");
  CHECK_THAT(box.refusal("ln -s base link; amca -am site --record link -n 1 app"),
             has("will not replace"));
  CHECK_THAT(box.refusal("amca --mca btl_tcp_links x --record base -n 1 app"), has("bad value"));
  CHECK_THAT(box.refusal("amca -am site --record nowhere/r -n 1 app"), has("cannot write"));
  CHECK(box.read("base") == "btl_tcp_links = 1");
}

TEST_CASE("explain fits in 100 columns, and names a file by its path only where it must") {
  const FakeMpi box(5);
  box.write("../etc/amca-param-sets/site.conf",
            "-am ../../work/site.conf\n-am ci\nbtl_tcp_if_include = " + std::string(150, 'x'));
  box.write("site.conf", "btl_tcp_links = 2");
  const std::string text = box.run("amca explain -am ci --mca mpi_show_mca_params_file " +
                                   std::string(50, 'x') + " srun -N 2 app")
                               .out;
  CHECK_THAT(text,
             has(" ci.conf:") && has(" \\\n") && has("srun -N 2 app") && !has("AMCA_APPLIED"));
  for (const std::string& line : sorted_lines(text)) {
    CHECK(line.size() <= 100);
  }
  CHECK_THAT(box.run("amca explain -am site").out, has("amca-param-sets/site.conf:3"));
}
