#include "test/cluster/cluster.hpp"
#include "test/support/tuning.hpp"

using namespace amca::test;
using nlohmann::json;

namespace {

class Tuning : public Cluster {
 public:
  Tuning() { prepare_for_tuning(*this); }
};

}  // namespace

TEST_CASE("tune runs under srun, and names the hosts") {
  const Tuning box;
  const json report = json::parse(box.output(
      "amca tune --json --collectives reduce_scatter_block --max-size 4 --save new -am linear:site "
      "-x FAULT_basic_linear=slow -x FAULT_recursive_doubling=slow -x FAULT_recursive_halving=slow "
      "-- srun -N 2 --mpi=pmix ./app"));
  CHECK(algorithms_in(report) == "4:butterfly");
  CHECK_THAT(box.read("new"), has("2 ranks on h1, h2"));
}

TEST_CASE("a folder that another host cannot read is refused before anything is measured") {
  const Tuning box;
  CHECK_THAT(box.refusal("amca tune -am site:ssh --save $CLUSTER/local/new -- mpirun -H h1,h2"),
             has("on h2: cannot read") && !has("searching"));
}

// han broadcasts within each host by tuned's algorithms, on communicators of two ranks here.
TEST_CASE("han is the baseline where it leads, and a rule sends only its own sizes past it") {
  const Tuning box;
  const std::string job =
      " -x FAULTY_SIZE=2 --mca mpi_yield_when_idle 1 mpirun -H h1:2,h2:2 --bind-to none ";
  const json report =
      json::parse(box.output("amca tune --json --collectives bcast --max-size 4 --save new -am "
                             "faults:site:ssh -x FAULT_bcast=slow" +
                             job));
  const bool han_leads = box.is_v5();
  CHECK((report["collectives"][0]["sizes"][0]["baseline_us"] > 5e6) == han_leads);
  REQUIRE(box.exists("new.han-rules") == han_leads);
  if (han_leads) {
    CHECK_THAT(box.output("amca --strict -am new:faults:site:ssh -x FAULT_bcast=trace" + job +
                          "$SWEEP bcast 1 4 400"),
               !has("bcast 1\n") && has("bcast 100\n"));
  }
}
