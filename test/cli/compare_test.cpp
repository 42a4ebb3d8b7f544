#include "test/support/fake_mpi.hpp"

using namespace amca::test;
using nlohmann::json;

namespace {

// ./bench scores 100 / btl_tcp_links. It fails for 5, hangs for 6 and prints no score for 7.
class Bench : public FakeMpi {
 public:
  Bench() {
    write("bench", R"(#!/bin/sh
echo run >>runs
case ${OMPI_MCA_btl_tcp_links:=1} in
5) echo latency 1; exit 1 ;;
6) echo latency 1; setsid sleep 100 & echo $! >orphan; trap '' TERM; wait ;;
7) echo nothing ;;
*) echo "latency $((100 / OMPI_MCA_btl_tcp_links)) us" ;;
esac)");
  }

  static std::string compare(const std::string& options) {
    return "amca compare --seed 1 --metric 'latency ([0-9.]+)' " + options + " -- ./bench";
  }
};

}  // namespace

TEST_CASE("compare names the winner, and saves it as a set with its evidence") {
  const Bench box;
  box.write("site", "pml = ob1");
  const json report =
      box.json(Bench::compare("-am site --try btl_tcp_links=2 --try btl_tcp_links=4 --json --save "
                              "best.conf --csv runs.csv"));
  CHECK(report["winner"] == json{{"btl_tcp_links", "4"}});
  CHECK(report["runs"] == sorted_lines(box.read("runs")).size());
  CHECK(report["runs"] == sorted_lines(box.read("runs.csv")).size() - 1);
  CHECK(std::abs(report["candidates"][1]["ratio"].get<double>() - 0.5) < 1e-9);
  CHECK_THAT(box.read("best.conf"), has("# Winner: btl_tcp_links=4, at 0.250"));
  CHECK_THAT(box.output("amca --strict -am best -n 1 app"),
             has("btl_tcp_links=4\n") && has("pml=ob1\n"));
}

TEST_CASE("names multiply, and a set is tried alone and with each combination") {
  const Bench box;
  box.write("fast", "btl_tcp_links = 10");
  const json report = box.json(Bench::compare(
      "--try btl_tcp_links=2 --try btl_tcp_links=4 --try A=1 --try A=2 --try-set fast --json"));
  CHECK(report["candidates"].size() == 10);
  CHECK(report["winner"] == json{{"btl_tcp_links", "10"}});
}

TEST_CASE("a setting that is idle in only some combinations is tried") {
  CHECK_THAT(Bench().output(Bench::compare("--try pml=ob1 --try pml=cm --try btl_tcp_links=2")),
             has("Winner"));
}

TEST_CASE("without a winner, compare says so and saves nothing") {
  const Bench box;
  const std::string options =
      GENERATE("--try btl_tcp_sndbuf=1 --try btl_tcp_sndbuf=2", "--higher --try btl_tcp_links=2");
  CHECK_THAT(box.output(Bench::compare(options + " --save best.conf")), has("no clear winner"));
  CHECK_FALSE(box.exists("best.conf"));
}

TEST_CASE("a failed, hung or scoreless run is reported, never wins and leaves nothing behind") {
  const Bench box;
  const Result result = box.run(Bench::compare("--timeout 1 --try=btl_tcp_links={2,5,6,7}"));
  CHECK_THAT(result.out, has("Winner: btl_tcp_links=2") && has("failed with status 1") &&
                             has("timed out") && has("no score"));
  CHECK(box.run("kill -0 $(cat orphan)").status != 0);
  CHECK(box.run("amca compare --try btl_tcp_links=2 -- false").status == 1);
}

TEST_CASE("without --timeout, a candidate that hangs is stopped and the others go on") {
  const Bench box;
  box.write("slow", "#!/bin/sh\n[ \"$A\" != hang ] || exec sleep 1000\necho t ${A:-9}");
  const Result result = box.run("amca compare --try A=hang --try A=1 --metric 't (.*)' -- ./slow");
  CHECK_THAT(result.out, has("A=hang (timed out)") && has("Winner: A=1"));
  CHECK_THAT(result.err,
             has("run 1 (screening round 1): baseline") && has("--timeout allows more"));
}

TEST_CASE("every run gets the same input, from a file or a pipe") {
  const Bench box;
  const std::string compare = "amca compare --json --try A=1 --metric '([0-9]+)' -- ";
  using Case = std::pair<std::string, int>;
  const auto [script, score] =
      GENERATE_REF(Case{"seq 100000 >in; " + compare + "wc -l <in", 100000},
                   Case{"seq 100000 >in; { read -r _; " + compare + "wc -l; } <in", 99999},
                   Case{"seq 100000 | " + compare + "wc -l", 100000},
                   Case{"{ echo; sleep 0.3; echo; } | " + compare + "wc -l", 2},
                   Case{"seq 5 inf | " + compare + "head -1", 5},
                   Case{"mkfifo silent; " + compare + "echo 7 <>silent", 7},
                   Case{compare + "sh -c 'cat; echo 7' <&-", 7});
  const json report = box.json(script);
  for (const json& candidate : {report["candidates"][0], report["candidates"][1]}) {
    CHECK(candidate["median"] == score);
    CHECK(candidate["failures"].empty());
  }
}

TEST_CASE("with --rows, each row is reported, and a loss in one row rules a candidate out") {
  const Bench box;
  box.write("table", R"(#!/bin/sh
case $A in
uneven) printf '8 1\n=big 200\n' ;;
even) printf '8 50\n=big 50\n' ;;
*) printf '8 100\n=big 100\n' ;;
esac)");
  const std::string compare = R"(amca compare --rows '^(\S+) (\S+)' --try A=uneven )";
  const json report = box.json(compare + "--try A=even --json --csv runs.csv -- ./table");
  CHECK(report["winner"] == json{{"A", "even"}});
  const json& uneven = report["candidates"][1];
  CHECK(uneven["result"] == "mixed");
  CHECK(std::abs(uneven["median"].get<double>() - std::sqrt(200)) < 1e-9);
  CHECK(uneven["rows"][1]["key"] == "=big");
  CHECK(std::abs(uneven["rows"][1]["ratio"].get<double>() - 2) < 1e-9);
  CHECK_THAT(box.read("runs.csv"), has("status,row\n") && has(R"(,"ok","'=big")"));
  CHECK_THAT(box.output(compare + "-- ./table"),
             has("0.010") && has("(worse in row =big)") && has("no clear winner"));
}

TEST_CASE("the CSV has every finished run when compare is killed") {
  const Bench box;
  box.write("fatal", "#!/bin/sh\necho >>runs\n[ $(wc -l <runs) -lt 4 ] || kill -KILL $PPID");
  CHECK(box.run("amca compare --try A=1 --csv runs.csv -- ./fatal; exit $?").status == 137);
  CHECK(sorted_lines(box.read("runs.csv")).size() == 1 + 3);
}

TEST_CASE("the budget and Ctrl-C end a comparison with what was measured") {
  const Bench box;
  CHECK_THAT(box.output("amca compare --budget 0.5 --try btl_tcp_links=2 -- sleep 0.2"),
             has("the budget ran out"));
  const Result result =
      box.run(Bench::compare("--try btl_tcp_links=6 --csv runs.csv") +
              " & until [ -s orphan ]; do sleep 0.05; done; kill -INT $!; wait $!");
  CHECK(result.status == 130);
  CHECK_THAT(result.out, has("baseline") && has("interrupted"));
  CHECK_THAT(box.read("runs.csv"), has("cut short"));
  CHECK(box.run("kill -0 $(cat orphan)").status != 0);
}

TEST_CASE("all that is wrong with a comparison is found before anything runs") {
  using Case = std::pair<std::string, std::string>;
  const auto [options, cause] = GENERATE(
      Case{"--try btl_tcp_links=2 --try btl_tcp_links=three", "bad value"},
      Case{"--try-set gone", "unable to locate"},
      Case{"--strict --try typo=1", "unknown parameter"},
      Case{"--try=a{1..70}={1,2}", "limit of 1000 candidates"}, Case{"--try links", "NAME=VALUE"},
      Case{"", "nothing to compare"}, Case{"--try A=1 --timeout soon", "a time such as"},
      Case{"--try coll_tuned_bcast_algorithm=3 --try A=1",
           "'--try coll_tuned_bcast_algorithm=3' would do nothing"},
      Case{"--try A=1 --rows '(a)'", "two groups"},
      Case{"--try A=1 --rows '(a)(b)'", "use one of them"},
      Case{"--try A=1 --save nowhere/best", "cannot write"},
      Case{"--try-set ./site --save site", "will not replace"},
      Case{"-am <(echo pml=ob1) --try A=1", "pipe"});
  const Bench box;
  box.write("site", "pml = ob1");
  box.write("old.csv", "kept");
  CHECK_THAT(box.refusal(Bench::compare(options + " --csv old.csv")), has(cause));
  CHECK(box.read("old.csv") == "kept");
  CHECK_FALSE(box.exists("runs"));
}

TEST_CASE("a terminal gets a progress bar, a log plain lines, and CSV quoted text") {
  const Bench box;
  box.write("go", "#!/bin/sh\n" + Bench::compare("--try 'A=x,\"y\"' --csv runs.csv"));
  CHECK_THAT(box.output("script -qec ./go /dev/null"), has("[##") && has(" left"));
  CHECK_THAT(box.run("./go").err, has("run 1 (confirmation round 1): ") && !has("\r"));
  CHECK_THAT(box.read("runs.csv"), has(R"(,"A=x,""y""",100,)"));
}
