#include <boost/regex.hpp>
#include <cstring>

#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

// The words that the launcher gets, with RANK for the rank program, its arguments and its shell.
std::string launched(const FakeMpi& box, const std::string& words) {
  for (const std::string name : {"mpirun", "srun"}) {
    box.write("../mpi/bin/" + name,
              box.read("../mpi/bin/" + name)
                  .insert(std::strlen("#!/bin/sh\n"), "printf '[%s] ' \"$@\" >argv\n"));
  }
  CHECK(box.run("amca verify " + words).status == 1);
  const boost::regex program(R"((\[/bin/sh\] .*?)?\S+amca-rank\] \[verify\] \S+ \[\{.*?\}\])");
  return boost::regex_replace(box.read("argv"), program, "RANK");
}

}  // namespace

TEST_CASE("the rank program takes the place of each app context's program, if it has one") {
  const FakeMpi box(GENERATE(4, 5));
  box.write("apps", "-n 1 a --flag\n-n 2 b\n");
  const std::string line =
      GENERATE("mpirun -n 1 ./a -n 9 : -n 2 -- b", "mpirun -n 1 : -n 2", "-- mpirun --app apps",
               "-n 1 a : -n 2 b", "mpirun --output-filename kept --xml -n 1 a : -n 2 b");
  CHECK(launched(box, line) == "[-n] [1] RANK [:] [-n] [2] RANK ");
}

TEST_CASE("under srun the reports come back, whatever files the job would write") {
  CHECK(launched(FakeMpi(), "srun -o out -N 1 --multi-prog list : -N 2") ==
        "[-o] [out] [-N] [1] [--output=all] [--error=all] RANK [:] "
        "[-N] [2] [--output=all] [--error=all] RANK ");
}

TEST_CASE("without a line, verify runs two ranks on this host") {
  CHECK(launched(FakeMpi(), "") == "[-n] [2] [-H] [localhost:2] RANK ");
}

TEST_CASE("verify runs nothing that a launch would refuse") {
  const FakeMpi box;
  CHECK_THAT(box.refusal("amca verify --mca btl_tcp_links three"), has("three"));
  CHECK_THAT(box.refusal("amca verify ./app"), has("not a launcher"));
  CHECK_THAT(box.refusal("amca verify --timeout soon"), has("soon"));
  CHECK(box.json("amca verify --json -am absent")["diagnostics"][0]["severity"] == "error");
}

TEST_CASE("a failed job's output is shown without the values that were forwarded by name") {
  const FakeMpi box;
  box.write("../mpi/bin/srun", "#!/bin/sh\necho \"bad token $TOKEN\"; exit 3");
  const Result result = box.run("TOKEN=s3cret amca verify " +
                                std::string(GENERATE("-x TOKEN srun", "srun --export=TOKEN")));
  CHECK(result.status == 1);
  CHECK_THAT(result.out, has("the job failed with status 3 before any rank reported"));
  CHECK_THAT(result.err, has("bad token $TOKEN"));
}

TEST_CASE("an interrupted verify leaves nothing running") {
  const FakeMpi box;
  box.write("../mpi/bin/srun", "#!/bin/sh\nsetsid sleep 100 & echo $! >pid; wait");
  CHECK(box.output("amca verify srun >/dev/null & until [ -s pid ]; do sleep 0.02; done\n"
                   "kill $!; wait $!; echo $?; ! kill -0 $(cat pid)") == "143\n");
}
