#include "test/support/real_mpi.hpp"

using namespace amca::test;

TEST_CASE("sets and --mca reach the ranks in each form of the command") {
  const RealMpi box;
  box.write("../etc/amca-param-sets/site",
            "\xEF\xBB\xBF"
            "btl_tcp_sndbuf = \"1k\"  # ours\r\n-x GREETING='a b'");
  box.write("base.conf", "btl_tcp_sndbuf = 2k\nbtl_tcp_links = 3\nbtl_tcp_rcvbuf = 4096");
  const std::string launch =
      GENERATE("amca -am site:base --mca btl_tcp_links 2 mpirun -n 2",
               "amca mpirun -n 2 -am base -mca btl_tcp_links 2 -am site",
               "amca -am base --tune site --mca btl_tcp_links 2 -n 2",
               "amca exec -am site:base --mca btl_tcp_links 2 -- mpirun -n 2",
               "ln -s $(command -v amca) ../bin/mpiexec; AMCA_SETS=site:base $PWD/../bin/mpiexec "
               "--mca btl_tcp_links 2 -n 2");
  CHECK(box.ranks(launch + " $PROBE btl_tcp_{links,sndbuf,rcvbuf} '$GREETING'") ==
        in_all(2,
               {"btl_tcp_links=2", "btl_tcp_sndbuf=1024", "btl_tcp_rcvbuf=4096", "$GREETING=a b"}));
}

TEST_CASE("the --dry-run line and a record give the same job") {
  const RealMpi box;
  box.write(
      "site",
      "btl_tcp_links = 2\nrmaps_base_oversubscribe = 1\nmpi_show_mca_params_file = it's $HOME");
  const std::string job = " -H localhost:1 -n 2 $PROBE btl_tcp_links mpi_show_mca_params_file";
  const std::string expected =
      in_all(2, {"btl_tcp_links=2", "mpi_show_mca_params_file=it's $HOME"});
  CHECK(box.ranks("amca --record run.conf --dry-run -am site" + job + " | sh") == expected);
  CHECK(box.ranks("rm site; amca --strict -am run" + job) == expected);
}

TEST_CASE("each app context gets its own --mca, and the rest the first") {
  const RealMpi box;
  const std::string rank = " -n 1 $PROBE btl_tcp_links ";
  CHECK(box.ranks("OMPI_MCA_btl_tcp_links=9 amca mpirun --oversubscribe --mca btl_tcp_links 2" +
                  rank + ": --mca btl_tcp_links 3" + rank + ":" + rank) ==
        "0 btl_tcp_links=2 | 1 btl_tcp_links=3 | 2 btl_tcp_links=2");
}

TEST_CASE("a parameter given with mpirun's -x is translated and recorded") {
  const RealMpi box;
  const std::string job = " -n 2 $PROBE btl_vader_eager_limit";
  const std::string expected = in_all(2, {"btl_vader_eager_limit=8192"});
  CHECK(box.ranks(
            "amca --record run.conf --mca btl_vader_eager_limit 9k mpirun -x OMPI_MCA_btl=self,sm "
            "-x OMPI_MCA_btl_sm_eager_limit=8k" +
            job) == expected);
  CHECK(box.ranks("amca -am run" + job) == expected);
}

TEST_CASE("a --mca among the program's arguments does not change the job") {
  CHECK(RealMpi().output("amca --mca btl_tcp_links 2 -n 1 sh -c 'echo $OMPI_MCA_btl_tcp_links' "
                         "--mca btl_tcp_links 9") == "2\n");
}

TEST_CASE("the ranking holds against any spelling inside Open MPI") {
  const RealMpi box;
  const std::string lower = GENERATE(
      "export OMPI_MCA_opal_leave_pinned=0 OMPI_MCA_opal_btl_tcp_links=9 "
      "OMPI_MCA_btl_vader_eager_limit=9k",
      "mkdir ~/.openmpi; printf '%s\\n' opal_leave_pinned=0 opal_btl_tcp_links=9 "
      "btl_vader_eager_limit=9k >~/.openmpi/mca-params.conf");
  CHECK(
      box.ranks(lower +
                "; amca --mca mpi_leave_pinned 1 --mca btl_tcp_links 2 --mca btl_sm_eager_limit 8k "
                "-n 2 $PROBE mpi_leave_pinned btl_tcp_links btl_vader_eager_limit") ==
      in_all(2, {"mpi_leave_pinned=1", "btl_tcp_links=2", "btl_vader_eager_limit=8192"}));
}

TEST_CASE("an env list in the user's file works beside -x") {
  const RealMpi box;
  box.write("../home/.openmpi/mca-params.conf", "mca_base_env_list=A=1\n");
  CHECK(box.ranks(std::string(GENERATE("amca -x B=2 mpirun", "amca mpirun -x B=2")) +
                  " -n 1 $PROBE '$A' '$B'") == in_all(1, {"$A=1", "$B=2"}));
}

TEST_CASE("a higher if_include replaces a lower if_exclude, and TCP works") {
  const RealMpi box;
  box.write("site", "pml = ob1\nbtl = self,tcp\nbtl_tcp_if_exclude = lo");
  CHECK(box.ranks(
            "amca --strict -am site --mca btl_tcp_if_include lo -n 2 $PROBE btl_tcp_if_include") ==
        in_all(2, {"btl_tcp_if_include=lo"}));
}

TEST_CASE("--mca reaches what it reaches on the bare launcher") {
  const RealMpi box;
  const std::string job =
      " --mca gds_base_verbose 0 --mca mca_base_verbose stdout --mca dl_base_verbose 0 --mca "
      "io_base_verbose 0 "
      "--mca no_such_name 0 --mca btl '\"self\"' -n 1 env | grep -E '_MCA_.*=(0|stdout)$'";
  const std::vector<std::string> with = sorted_lines(box.output("amca mpirun" + job));
  for (const std::string& line : sorted_lines(box.output("mpirun" + job))) {
    // Open MPI 4 gives a PMIx parameter the prefix that PMIx ignores.
    const std::string wanted =
        line == "OMPI_MCA_gds_base_verbose=0" ? "PMIX_MCA_gds_base_verbose=0" : line;
    CAPTURE(wanted, with);
    CHECK(std::ranges::binary_search(with, wanted));
  }
  const Result runtime = box.run("amca mpirun --mca plm_base_verbose 5 -n 1 true 2>&1");
  CHECK_THAT(runtime.out, has("complete_setup"));
}

TEST_CASE("stdin, exit status and signals behave as without amca") {
  const RealMpi box;
  const std::string amca = "amca -am single-node ";
  CHECK(box.output("echo in | " + amca + "-n 1 cat") == "in\n");
  CHECK(box.run(amca + "-n 2 $PROBE @abort").status == 7);
  const auto interrupted = [&](const std::string& launcher) {
    return box.output("set -m; rm -f pid; " + launcher +
                      "-n 1 sh -c 'echo $$ >pid; exec sleep 100' >/dev/null &\n"
                      "until [ -s pid ]; do sleep 0.05; done; kill -INT $!; wait $!; echo $?\n"
                      "timeout 10 tail --pid=$(cat pid) -s 0.1 -f /dev/null");
  };
  CHECK(interrupted(amca) == interrupted("mpirun "));
}

TEST_CASE("as a link, amca shows Open MPI's version and does not become the prefix") {
  const RealMpi box;
  box.output("mkdir -p links/bin; ln -s $(command -v amca) links/bin/mpirun");
  CHECK(box.output("links/bin/mpirun --version") == box.output("mpirun --version"));
  CHECK_THAT(
      box.output("$PWD/links/bin/mpirun -n 1 printenv PATH LD_LIBRARY_PATH OPAL_PREFIX || true"),
      has("/bin") && !has("links"));
}

TEST_CASE("compare tells shared memory from TCP, and Ctrl-C leaves no ranks") {
  const RealMpi box;
  box.write("rank", "#!/bin/sh\n$PROBE btl | grep -q tcp && echo score 2 || echo score 1");
  CHECK_THAT(box.output("amca compare -am single-node --mca btl self,tcp --try btl=self,sm "
                        "--metric 'score (.)' -- mpirun -n 1 ./rank"),
             has("Winner: btl=self,sm"));
  CHECK(
      box.output(
          "amca compare --try A=1 -- mpirun -n 2 sh -c 'trap \"\" TERM; echo $$ >>pids; sleep 100' "
          ">/dev/null &\n"
          "until [ \"$(wc -l <pids)\" = 2 ]; do sleep 0.05; done; kill -INT $!; wait $!; echo $?\n"
          "for pid in $(cat pids); do ! kill -0 $pid || echo alive; done") == "130\n");
}

TEST_CASE("a set's variable reaches the context that has no -x of its own") {
  const RealMpi box;
  box.write("set", "-x FOO=set");
  const std::string rank = " -n 1 sh -c 'echo $PMIX_RANK ${FOO-unset}' ";
  // From PRRTE 3.0.10 on, the first context's -x is for the whole job.
  const bool reaches_all = box.ranks("mpirun -x FOO=a" + rank + ":" + rank) == "0 a | 1 a";
  CHECK(box.ranks("amca -am set mpirun -x FOO=a" + rank + ":" + rank) ==
        (reaches_all ? "0 a | 1 a" : "0 a | 1 set"));
  CHECK(box.ranks("amca -am set mpirun" + rank + ": -x FOO=b" + rank) == "0 set | 1 b");
}
