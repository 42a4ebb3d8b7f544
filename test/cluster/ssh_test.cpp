#include "test/cluster/cluster.hpp"

using namespace amca::test;

TEST_CASE("settings reach all app contexts on both hosts") {
  const Cluster box;
  const std::string question = Cluster::question;
  box.output("printf -- '-H %s -n 1 %s @host btl_tcp_links $UCX_TLS\\n' h1 $PROBE h2 $PROBE >apps");
  const std::string job = GENERATE_COPY(
      "-H h1,h2" + question, "-H h1 -n 1" + question + ": -H h2 -n 1" + question, "--app apps");
  CHECK(box.ranks("amca --strict -am site:ssh mpirun " + job) == Cluster::answer());
}

TEST_CASE("a set's variables work beside the user's -x and the site's env list") {
  const Cluster box;
  box.write("apps", "-H h2 -n 1 printenv A B C UCX_TLS\n");
  box.write("../home/.openmpi/mca-params.conf", "mca_base_env_list = C=3\n");
  const std::string job = GENERATE("-H h2 -n 1 printenv A B C UCX_TLS", "--app apps");
  CHECK(box.output("B=x=y OMPI_MCA_mca_base_env_list='B;C=3' amca -am site:ssh mpirun -x A=1 " +
                   job) == "1\nx=y\n3\nrc,a=b; 'c'\n");
}

TEST_CASE("the launch agent gets its arguments") {
  const Cluster box;
  const std::string name = GENERATE("plm_rsh_args", "plm_ssh_args");
  CHECK(box.output("amca --strict -am ssh --mca " + name + " '-q -oPort=22' -H h2 -n 1 hostname") ==
        "h2\n");
  CHECK_THAT(box.read("ssh-options"), has("-q\n-oPort=22\n"));
}

TEST_CASE("an agent that works after the bare mpirun still works, with a warning") {
  const Result result = Cluster().run(
      "amca mpirun --mca plm_rsh_agent \"$CLUSTER/ssh -i\\$HOME/key\" -H h2 -n 1 hostname");
  CHECK(result.out == "h2\n");
  CHECK_THAT(result.err, has("warning") && has("plm_rsh_agent"));
}

TEST_CASE("launch progress is reported under either name") {
  const std::string name =
      GENERATE("orte_report_launch_progress", "state_base_show_launch_progress");
  CHECK_THAT(Cluster().output("amca --strict -am ssh --mca " + name + " 1 -H h1,h2 true"),
             has("App launch reported"));
}

TEST_CASE("the runtime's own launcher gets parameters to the other host too") {
  const Cluster box;
  const std::string launcher = box.is_v5() ? "prterun --allow-run-as-root" : "orterun";
  CHECK(box.output("amca -am site:ssh " + launcher + " -H h2 printenv OMPI_MCA_btl_tcp_links") ==
        "2\n");
}

TEST_CASE("text stays text on the way to another host") {
  Cluster box;
  const std::string marker = box.path("ran");
  const std::string value = box.variables["VALUE"] = GENERATE_COPY(
      "$(touch " + marker + ")", "`touch " + marker + "`", "a\"b", "a\\", "a=b=c; d, 'e'", "");
  box.output(
      R"(printf '%s\n' "--mca mpi_show_mca_params_file '$VALUE'" "-x 'A=$VALUE'" >odd.conf)");
  const std::string question = " -H h2 -n 1 $PROBE mpi_show_mca_params_file '$A'";
  CHECK(box.ranks("amca -am odd:site:ssh" + question) ==
        in_all(1, {"mpi_show_mca_params_file=" + value, "$A=" + value}));
  CHECK_THAT(
      box.output("amca exec -am odd:site --mca plm_rsh_agent $CLUSTER/ssh -- mpirun" + question),
      has("0 mpi_show_mca_params_file=" + value + "\n"));
  CHECK_FALSE(box.exists("ran"));
}

TEST_CASE("a runtime value with no safe route is refused by name") {
  const Cluster box;
  box.write("odd", "orte_tmpdir_base = /tmp/$(touch " + box.path("ran") + ")");
  CHECK_THAT(box.refusal("amca -am odd:ssh -H h2 -n 1 hostname"),
             has("odd:1: error: cannot pass 'orte_tmpdir_base' safely"));
  CHECK_THAT(box.refusal("amca exec -am odd:ssh -- mpirun -H h2 -n 1 hostname"), has("safely"));
  CHECK_FALSE(box.exists("ran"));
}

TEST_CASE("an empty runtime value does not crash a remote launch") {
  const Cluster box;
  box.write("empty", "plm_rsh_args =\nhwloc_base_topo_file =\ngds =\nif_base_verbose =");
  CHECK(box.output("amca -am empty:ssh -H h2 -n 1 hostname") == "h2\n");
}

TEST_CASE("a value that is forwarded by name is on no command line") {
  Cluster box;
  box.variables["TOKEN"] = "s3=cret";
  box.write("show",
            "#!/bin/sh\nprintenv TOKEN; cat /proc/[0-9]*/cmdline 2>/dev/null | grep -ac "
            "'s3=cre[t]'; true");
  CHECK(box.output("amca -am ssh -x TOKEN -H h2 -n 1 ./show") == "s3=cret\n0\n");
}

TEST_CASE("an inner amca carries an outer one's variables to the other host") {
  CHECK(Cluster().ranks(std::string("amca exec -am site:ssh -- sh -c 'amca \"$@\"' - -H h1,h2") +
                        Cluster::question) == Cluster::answer());
}

TEST_CASE("a rank that aborts on the other host gives its status") {
  // Now and then mpirun 5 hangs after a remote abort, also without amca. Only that is tried again.
  const Result result = Cluster().run(
      "for try in 1 2 3; do timeout -s KILL 20 amca -am site:ssh -H h1,h2 $PROBE @abort >&2; "
      "status=$?; [ $status = 137 ] || break; done; exit $status");
  CHECK(result.status == 7);
}

TEST_CASE("a value from a private file reaches the other host, and no command line") {
  const Cluster box;
  box.write("show",
            "#!/bin/sh\nprintenv TOKEN LD_TOKEN OMPI_MCA_mpi_show_mca_params_file\n"
            "cat /proc/[0-9]*/cmdline 2>/dev/null | grep -ac 'pr1vat[e]'; true");
  box.write("private/set",
            "-x TOKEN=pr1vate;= -x LD_TOKEN=pr1vate\nmpi_show_mca_params_file=pr1vate");
  box.write("private/apps", "-H h2 -n 1 -x TOKEN=pr1vate;= ./show\n");
  box.write("private/rest", "-x LD_TOKEN=pr1vate\nmpi_show_mca_params_file=pr1vate");
  const std::string launch =
      GENERATE("chmod 600 private/set; amca -am ssh:private/set -H h2 -n 1 ./show",
               "chmod 700 private; amca -am ssh:private/set -H h2 -n 1 ./show",
               "chmod 700 private; amca -am ssh:private/rest --app private/apps");
  CHECK(box.output(launch) == "pr1vate;=\npr1vate\npr1vate\n0\n");
}

TEST_CASE("what the user has set beats the site's defaults on the other host too") {
  Cluster box;
  box.variables["AMCA_SETS"] = "site:ssh";
  box.write("../home/.openmpi/mca-params.conf", "btl_tcp_links = 3\n");
  CHECK(box.ranks(std::string("UCX_TLS=tcp amca --strict -H h2 -n 1") + Cluster::question) ==
        in_all(1, {"@host=h2", "btl_tcp_links=3", "$UCX_TLS=tcp"}));
}

TEST_CASE("a process that is spawned on the other host gets a set's variables") {
  // The child answers before MPI_Init, which Open MPI 4.0 cannot finish across hosts.
  CHECK_THAT(Cluster().run("amca -am site:ssh -H h1,h2 -n 1 $PROBE @spawn '$UCX_TLS'").out,
             has("child $UCX_TLS=rc,a=b; 'c'\n"));
}
