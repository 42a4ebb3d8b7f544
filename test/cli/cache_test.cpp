#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

// Only a launch that has the catalog can refuse this.
void require_checked_launch(const FakeMpi& box, const std::string& before = "") {
  REQUIRE_THAT(box.refusal(before + " amca --mca btl_tcp_links three -n 1 app"),
               has("would read it as 0"));
}

std::size_t entries(const FakeMpi& box) {
  return sorted_lines(box.output("ls -A ~/.cache/amca")).size();
}

}  // namespace

TEST_CASE("an installation is asked once, without the caller's settings") {
  const FakeMpi box;
  require_checked_launch(box, "OMPI_MCA_btl=self");
  require_checked_launch(box);
  box.output(
      "ln -s mpirun ../mpi/bin/mpiexec; amca mpiexec app; amca params; amca info; amca list");
  CHECK(box.read("../mpi/asked") == "\n");
  CHECK(entries(box) == 1);
}

TEST_CASE("the cache is where the variables say") {
  const FakeMpi box;
  CHECK(sorted_lines(box.output("XDG_CACHE_HOME=$PWD/x amca info >/dev/null; ls x/amca")).size() ==
        1);
  CHECK(
      sorted_lines(box.output("XDG_CACHE_HOME=$PWD/x AMCA_CACHE_DIR=y amca info >/dev/null; ls y"))
          .size() == 1);
  CHECK_FALSE(box.exists("../home/.cache"));
}

TEST_CASE("an installation that changes in place is asked again") {
  const FakeMpi box;
  CHECK_THAT(box.output("amca info"), has("4.1.4"));
  const std::string change =
      GENERATE("echo >>bin/mpirun", "echo >>bin/ompi_info", "touch lib/mca_btl_new.so");
  CHECK_THAT(
      box.output("cd ../mpi; sed -i s/4.1.4/4.1.8/ ompi_info.txt; " + change + "; amca info"),
      has("4.1.8"));
  CHECK(entries(box) == 1);
}

TEST_CASE("hosts that share a home do not evict each other") {
  const FakeMpi box;
  require_checked_launch(box);
  // The same packages, installed at another time.
  require_checked_launch(box, "touch -d yesterday ../mpi/lib;");
  CHECK(box.times_asked() == 1);
}

TEST_CASE("a damaged cache is renewed") {
  const FakeMpi box;
  require_checked_launch(box);
  const std::string damage = GENERATE(
      "truncate -s 0 $f", "truncate -s 2100 $f", "head -c 9999 /dev/urandom >$f",
      "sed -i s/btl_tcp_links/btl_tcp_lonks/g $f", "sed -i s/unsigned_int/string______/g $f");
  require_checked_launch(box, "f=$(echo ~/.cache/amca/*); " + damage + ";");
  require_checked_launch(box);
  CHECK(box.times_asked() == 2);
}

TEST_CASE("damage that shows late does not make amca read a pipe twice") {
  const FakeMpi box;
  require_checked_launch(box);
  box.output("sed -i s/btl_tcp_links/btl_tcp_lonks/g ~/.cache/amca/*");
  CHECK(box.variable("amca --strict -am <(echo btl_tcp_links=2) -n 1 app",
                     "OMPI_MCA_btl_tcp_links") == "2");
}

TEST_CASE("a launch is still checked where the cache cannot be written") {
  const FakeMpi box;
  const std::string obstacle =
      GENERATE("AMCA_CACHE_DIR=/dev/null/x", "env -u HOME", "ulimit -f 1;");
  require_checked_launch(box, obstacle);
  CHECK(box.run(obstacle + " amca --strict --mca btl self -n 1 app").status == 0);
  CHECK(box.output("ls -A ~/.cache/amca || true").empty());
}

TEST_CASE("a writer that is killed leaves nothing that a later launch trusts") {
  const FakeMpi box;
  box.output("strace -o /dev/null -e trace=fsync -e inject=fsync:signal=KILL amca info || true");
  REQUIRE_THAT(box.output("ls -A ~/.cache/amca"), has(".unfinished-") && !has("catalog-"));
  require_checked_launch(box, "touch -d '2 hours ago' ~/.cache/amca/.unf*;");
  CHECK(entries(box) == 1);
}

TEST_CASE("64 cold starts at once ask the installation once") {
  const FakeMpi box;
  const std::string out = box.output(
      "for i in $(seq 64); do amca --strict --mca opal_leave_pinned 1 -n 1 app >out$i & done; "
      "wait; "
      "cat out* | grep -c OMPI_MCA_mpi_leave_pinned=1");
  CHECK(out == "64\n");
  CHECK(box.times_asked() == 1);
  CHECK(entries(box) == 1);
}

TEST_CASE("an info tool that is missing, fails or hangs stops only a strict launch") {
  FakeMpi box(5);
  box.variables["AMCA_PROBE_TIMEOUT"] = "1";
  const std::string fault =
      GENERATE("rm $t", "printf '#!/bin/sh\\nexit 1' >$t", "printf '#!/bin/sh\\nsleep 100' >$t");
  box.output("t=../mpi/bin/ompi_info; cp $t saved; " + fault);
  const std::string launch = " --mca plm_rsh_agent a --mca btl vader -n 1 app";
  const Result result = box.run("amca" + launch);
  CHECK_THAT(result.out, has("PRTE_MCA_plm_ssh_agent=a") && has("OMPI_MCA_btl=sm"));
  CHECK_THAT(result.err, has("warning: cannot check") && has("ompi_info"));
  CHECK(box.run("amca --no-check" + launch).err.empty());
  CHECK_THAT(box.refusal("amca --strict" + launch), has("cannot check"));
  require_checked_launch(box, "cp saved ../mpi/bin/ompi_info;");
}

TEST_CASE("an entry that nothing has used for months is removed, and one in use is not") {
  const FakeMpi box;
  require_checked_launch(box);
  box.output(
      "cd ~/.cache/amca; echo old >catalog-1; touch -d '4 months ago' *; echo new >catalog-2");
  require_checked_launch(box);
  CHECK(box.output("cd ~/.cache/amca; ls catalog-?") == "catalog-2\n");
  CHECK(entries(box) == 2);
  CHECK(box.times_asked() == 1);
}
