// What amca says of a job on two hosts, against what the job does.
#include "test/cluster/cluster.hpp"

using namespace amca::test;

TEST_CASE("an exported library variable stays behind until the -x that amca names is added") {
  const Cluster box;
  const std::string start = "NCCL_DEBUG=WARN NCCL_HOME=/opt amca -am ssh:site ";
  const std::string job = " -H h1,h2 $PROBE '$NCCL_DEBUG'";
  CHECK_THAT(box.output(start + "mpirun" + job + " 2>&1"),
             has("variables to 'h2' by itself; to give them to every rank, add -x NCCL_DEBUG\n") &&
                 has("0 $NCCL_DEBUG=WARN") && has("1 $NCCL_DEBUG is unset"));
  CHECK(box.ranks(start + "--strict mpirun -x NCCL_DEBUG" + job) ==
        in_all(2, {"$NCCL_DEBUG=WARN"}));
}

TEST_CASE("shared memory alone stops a job on two hosts") {
  const Result result = Cluster().run(
      "timeout 60 amca -am ssh:site mpirun --mca btl self,vader -H h1,h2 $PROBE @work");
  CHECK_THAT(result.err, has("shared memory cannot reach the other hosts"));
  CHECK_THAT(result.out, !has("@work=ok"));
  CHECK((result.status != 0 && result.status != 124 && result.status != 125));
}

TEST_CASE("a ranking by core numbers one host's ranks before the next host's") {
  const std::string ranking = GENERATE("--mca rmaps_base_ranking_policy core", "--rank-by core");
  CHECK(Cluster().ranks("amca -am ssh:site mpirun -H h1:2,h2:2 -n 4 --map-by node " + ranking +
                        " $PROBE @host") == "0 @host=h1 | 1 @host=h1 | 2 @host=h2 | 3 @host=h2");
}

// The two-rank barrier fails on four ranks, unless han splits them into pairs.
TEST_CASE("across hosts han comes before a forced algorithm where amca says so") {
  const Cluster box;
  box.write("pairs", "coll_tuned_use_dynamic_rules = 1\ncoll_tuned_barrier_algorithm = two_proc");
  const Result result = box.run(
      "timeout 60 amca --log-level info -am pairs:ssh:site mpirun --bind-to none -H h1:2,h2:2 "
      "$PROBE");
  CHECK_THAT(result.err, has("has not exactly two ranks"));
  CHECK((result.status == 0) == box.is_v5());
  CHECK((result.err.find("han outranks tuned") != std::string::npos) == box.is_v5());
}
