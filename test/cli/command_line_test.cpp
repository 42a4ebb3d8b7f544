#include "test/support/fake_mpi.hpp"

using namespace amca::test;

TEST_CASE("sets are taken before the launcher, among its options and when standing in") {
  const FakeMpi box(GENERATE(4, 5));
  box.write("site.conf", "btl_tcp_links = 2\n");
  const std::string launch = GENERATE(
      "amca -am site mpirun -n 2 ./app", "amca mpirun -n 2 -am site ./app",
      "amca -am site -n 2 ./app", "amca -n 2 --amca site ./app",
      "amca mpirun --tune=site -n 2 ./app", "amca --am=site -- mpirun -n 2 ./app",
      "amca mpirun -n 2 -gmca mca_base_param_file_prefix site ./app",
      "AMCA_SETS=site amca -n 2 ./app", "OMPI_MCA_mca_base_envar_file_prefix=site amca -n 2 ./app");
  const Result result = box.run(launch);
  CHECK_THAT(result.out, has("argv: [-n] [2] [./app]\n") && has("\nOMPI_MCA_btl_tcp_links=2\n") &&
                             !has("file_prefix"));
  CHECK(result.err.empty());
}

TEST_CASE("the program's arguments are never touched") {
  const FakeMpi box(GENERATE(4, 5));
  CHECK(
      box.argv("amca mpirun --wdir -am -n 1 app -am x --mca a b -x C -map-by d --dry-run") ==
      "[--wdir] [-am] [-n] [1] [app] [-am] [x] [--mca] [a] [b] [-x] [C] [-map-by] [d] [--dry-run]");
  CHECK(box.argv("amca -- app -am x") == "[--] [app] [-am] [x]");
  CHECK(box.argv("amca mpirun -n 1 -- app -am x : --mca btl self -n 2 two ''") ==
        "[-n] [1] [--] [app] [-am] [x] [:] [-n] [2] [two] []");
}

TEST_CASE("each version's own spellings are understood") {
  CHECK(FakeMpi(4).argv("amca mpirun -qn 2 -bind-to none --mca btl self app") ==
        "[-qn] [2] [-bind-to] [none] [app]");
  CHECK(FakeMpi(5).argv("amca mpirun --hostf h -bind-to none -map-by slot --prepend-env 'A[:]' b "
                        "--omc btl self app") ==
        "[--hostf] [h] [--bind-to] [none] [--map-by] [slot] [--prepend-env] [A[:]] [b] [app]");
}

TEST_CASE("an unknown option passes through, with a warning if it may hide -am") {
  const FakeMpi box;
  CHECK(box.run("amca mpirun --novel -n 1 app -am x").err.empty());
  const Result result = box.run("amca mpirun --novel 3 -am site app");
  CHECK_THAT(result.out, has("[--novel] [3] [-am] [site] [app]"));
  CHECK_THAT(result.err, has("does not know the option '--novel'"));
}

TEST_CASE("a command that amca cannot make sense of launches nothing") {
  using Case = std::pair<std::string, std::string>;
  const auto [command, cause] = GENERATE(
      Case{"amca -am example sbatch job.sh", "amca exec"}, Case{"amca", "nothing to launch"},
      Case{"amca --mca btl", "needs a name and a value"},
      Case{"amca mpirun -n 1 -am", "needs the name of a set"},
      Case{"amca -am '' -n 1 app", "empty"}, Case{"amca --dry mpirun app", "not an option of amca"},
      Case{"amca -n 1 --dry-run app", "is amca's"}, Case{"amca --record", "--record"},
      Case{"amca --mca btl self mpirun --mca btl tcp app", "given twice"},
      Case{"amca -x 'A B=1' -n 1 app", "not a valid"},
      Case{"amca --strict=no -n 1 app", "--strict"},
      Case{"amca --strict --log-level warn --mca btl_tcp_lnks 1 -n 1 app", "--strict"},
      Case{"amca --log-level loud -n 1 app", "log level"},
      Case{"AMCA_STRICT=maybe amca -n 1 app", "AMCA_STRICT"},
      Case{"amca check --jsno a", "did you mean '--json'"}, Case{"amca exec", "nothing to run"},
      Case{"amca -am tcp explain", "must come first"}, Case{"amca chekc tcp", "`amca check`"});
  CHECK_THAT(FakeMpi().refusal(command), has(cause));
}

TEST_CASE("what is probably a slip draws a warning") {
  using Case = std::pair<std::string, std::string>;
  const auto [command, warning] =
      GENERATE(Case{"amca --dryrun -n 1 app", "did you mean '--dry-run'?"},
               Case{"amca --launcher srun mpirun app", "--launcher is not used"},
               Case{"amca -am <(echo '-x PATH=$PATH:/x') -n 1 app", "is not expanded"},
               Case{"amca mpirun -x OMPI_MCA_btl_tcp_links=three app", "warning: bad value"},
               Case{"amca --mca plm_rsh_agent a mpirun app --mca plm_rsh_agent b",
                    "among the program's arguments"},
               Case{"amca compare --try A=1 -- mpirun -x A=2 app", "the same job as the baseline"});
  const Result result = FakeMpi().run(command);
  CHECK(result.status == 0);
  CHECK_THAT(result.err, has(warning));
}

TEST_CASE("a launcher that is missing gives 127, and one that cannot run 126") {
  const FakeMpi box;
  box.write("mpirun.txt", "text");
  CHECK(box.run("amca mpirun.nowhere app").status == 127);
  CHECK(box.run("amca exec nowhere").status == 127);
  CHECK(box.run("amca ./mpirun.txt app").status == 126);
}

TEST_CASE("a launch is an exec, which keeps the process, its files and its signals") {
  const FakeMpi box;
  const std::string state = "sh -c 'echo $$; grep SigIgn /proc/$$/status; ls /proc/$$/fd; exit 3'";
  const std::vector<std::string> lines =
      sorted_lines(box.output("trap '' USR1; (echo $BASHPID; exec amca exec --mca typo 1 -- " +
                              state + " 7</dev/null); echo status $?"));
  const std::vector<std::string> bare = sorted_lines(
      box.output("trap '' USR1; (echo $BASHPID; exec " + state + " 7</dev/null); echo status $?"));
  const auto without_ids = [](std::vector<std::string> all) {
    const auto twice = std::ranges::adjacent_find(all);
    REQUIRE(twice != all.end());
    all.erase(twice, twice + 2);
    return all;
  };
  CHECK(without_ids(lines) == without_ids(bare));
}

TEST_CASE("sets for another MPI's launcher are an error, and without any it runs as typed") {
  const FakeMpi box;
  box.write(
      "../mpi/bin/mpiexec",
      "#!/bin/sh\n[ \"$1\" = --version ] && echo 'HYDRA build details:' || echo \"argv: $*\"");
  CHECK_THAT(box.refusal("amca -am example mpiexec -n 2 app"), has("not Open MPI's launcher"));
  CHECK(box.argv("amca mpiexec -ppn 2 -bind-to none app") == "-ppn 2 -bind-to none app");
}

TEST_CASE("variables go to each app context once, and not into mpirun's environment") {
  const FakeMpi v4(4);
  const FakeMpi v5(5);
  const std::string launch = "B=secret amca -x A=1 -x B mpirun -x A=2 one : two";
  CHECK(v4.argv(launch) == "[-x] [B] [-x] [A=2] [one] [:] [-x] [A=1] [-x] [B] [two]");
  CHECK(v5.argv(launch) == v4.argv(launch));
  CHECK(v5.argv("sed -i s/3.0.5/3.0.14/ ../mpi/bin/prte_info; " + launch) ==
        "[-x] [B] [-x] [A=2] [one] [:] [-x] [B] [two]");
  CHECK(v4.variable(launch, "A") == "unset");
  CHECK(v4.argv("U_1=a U_2=b amca -x 'U_*' mpirun app") == "[-x] [U_1] [-x] [U_2] [app]");
  CHECK(v5.argv("U_1=a amca -x U_1=b mpirun -x 'U_*' app") == "[-x] [U_*] [app]");
  CHECK(v4.argv("OMPI_MCA_mca_base_env_list=T=secret amca mpirun app") == "[app]");
  CHECK(v4.argv("OMPI_MCA_mca_base_env_list=T=secret amca -x A=1 mpirun app") ==
        "[-x] [T] [-x] [A=1] [app]");
  CHECK_THAT(v4.run("amca -x NOWHERE mpirun app").err, has("'NOWHERE' is not set"));
}

TEST_CASE("an option that amca adds is joined to the user's, or gives way to it") {
  CHECK(FakeMpi(4).argv("amca --mca orte_output_filename a mpirun --output-filename b app") ==
        "[--output-filename] [b] [app]");
  const FakeMpi box(5);
  CHECK(box.argv("amca --mca orte_tag_output 1 mpirun --output xml app") ==
        "[--output] [xml,tag] [app]");
  CHECK(box.argv("PRTE_MCA_mapby=slot:pe=2 amca mpirun --map-by node app") ==
        "[--map-by] [node] [app]");
  CHECK(box.argv("amca --strict --mca bindto none mpirun --map-by node:pe=2 app") ==
        "[--map-by] [node:pe=2] [app]");
}

TEST_CASE("--launcher-env is for mpirun alone, and gives way to the caller's value") {
  const FakeMpi box;
  CHECK(box.variable("amca --launcher-env A=1 mpirun app", "A") == "1");
  CHECK(box.argv("amca --launcher-env A=1 mpirun app") == "[-x] [A=] [app]");
  CHECK(box.variable("A=2 amca --launcher-env A=1 mpirun app", "A") == "2");
  CHECK(box.variable("amca exec --launcher-env A=1 env", "A") == "unset");
}

TEST_CASE("an app file is passed on unless its contexts need changing") {
  const FakeMpi box;
  box.write("apps", "# two programs\n-n 1 one\n\n-n 2 two x # more\n");
  CHECK(box.argv("amca --mca btl self mpirun --app apps") == "[--app] [apps]");
  CHECK(box.argv("amca -x A=1 mpirun -n 9 --tag-output --app apps") ==
        "[-x] [A=1] [--tag-output] [-n] [1] [one] [:] [-x] [A=1] [-n] [2] [two] [x]");
}

TEST_CASE("every command has help, and --version is amca's") {
  const Sandbox box;
  const std::string command =
      GENERATE("", "exec", "env", "explain", "check", "list", "params", "info", "compare");
  CHECK_THAT(box.output("amca " + command + " --help"),
             has("amca " + command) && has("--log-level"));
  CHECK(box.output("amca --version") == "amca " AMCA_VERSION "\n");
}

TEST_CASE("messages are coloured only on a terminal, and never under NO_COLOR") {
  const FakeMpi box;
  const std::string launch = "script -qec 'amca --mca typo 1 exec-not' /dev/null || true";
  CHECK_THAT(box.output("TERM=xterm " + launch), has("\033["));
  CHECK_THAT(box.output("TERM=xterm NO_COLOR=1 " + launch), has("error") && !has("\033["));
  CHECK_THAT(box.refusal("TERM=xterm amca exec-not"), !has("\033["));
}

TEST_CASE("a script that is named like a launcher is never run to ask for its version") {
  const FakeMpi box;
  box.write("mpirun_job.sh", "#!/bin/sh\necho $* >>ran");
  box.write("mpirun", "#!/bin/sh\necho $* >>ran");
  const std::string launch = GENERATE("exec --dry-run --mca btl self,sm -- ./mpirun_job.sh",
                                      "exec --dry-run --mca btl self,sm -- ./mpirun",
                                      "--dry-run --mca btl self,sm ./mpirun_job.sh");
  CHECK_THAT(box.output("amca " + launch), has("OMPI_MCA_btl=self,vader ./mpirun"));
  CHECK_FALSE(box.exists("ran"));
}

TEST_CASE("output to a file does not become output to a folder") {
  CHECK(FakeMpi(5).argv("amca --mca output file=log mpirun app") == "[--output] [file=log] [app]");
}

TEST_CASE("a record is no more readable than its sources") {
  const FakeMpi box;
  box.write("site", "-x KEY=secret");
  const std::string record =
      "amca --dry-run --record run -am site -n 1 app >/dev/null; stat -c %a run";
  CHECK(box.output("umask 022; " + record) == "644\n");
  CHECK(box.output("chmod 640 site; " + record) == "600\n");
  CHECK_THAT(box.argv("amca -am site -n 1 app"), has("[-x] [KEY]"));
}
