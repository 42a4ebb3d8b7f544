#include <array>

#include "launcher/measure/rank_job.hpp"
#include "launcher/measure/report_reader.hpp"
#include "launcher/tune/candidates.hpp"
#include "test/support/tuning.hpp"

using namespace amca::test;
using nlohmann::json;

namespace {

class Tuning : public RealMpi {
 public:
  Tuning() { prepare_for_tuning(*this); }
};

const std::string tune =
    "amca tune --collectives reduce_scatter_block --max-size 16 --save new.conf ";
const std::string two_ranks = " -- mpirun --oversubscribe -n 2";
const std::string only_butterfly_is_fast =
    " -x FAULT_basic_linear=slow -x FAULT_recursive_doubling=slow -x FAULT_recursive_halving=slow";

}  // namespace

TEST_CASE("saved rules can be moved, and apply at the measured sizes and rank count alone") {
  const Tuning box;
  const json report =
      json::parse(box.output(tune + "--json -am linear" + only_butterfly_is_fast + two_ranks));
  CHECK(algorithms_in(report) == "4:butterfly 8:butterfly 16:butterfly");
  CHECK(report["collectives"][0]["ranks"] == 2);
  CHECK_THAT(box.read("new.conf"),
             has("# Collective rules for 2 ranks on ") &&
                 has("with Open MPI " + setting_of_test("AMCA_TEST_MPI_VERSION")));
  CHECK(box.output("mkdir moved; mv new.conf new.rules moved; ls -A") == "faults\nlinear\nmoved\n");

  const std::string traced =
      "amca --strict -am moved/new.conf:linear -x FAULT_basic_linear=trace -x "
      "FAULT_butterfly=trace "
      "mpirun --oversubscribe ";
  CHECK(box.output(traced + "-n 2 $SWEEP reduce_scatter_block 1 4 12 16 20 | grep -v us$") ==
        "butterfly 1\nbutterfly 3\nbutterfly 4\nbasic_linear 5\n");
  CHECK(box.output(traced + "-n 3 $SWEEP reduce_scatter_block 1 8 | grep -v us$") ==
        "basic_linear 2\n");
}

TEST_CASE("an algorithm that crashes or is wrong costs only itself") {
  const Tuning box;
  const json report = json::parse(
      box.output(tune +
                 "--json -am linear -x FAULT_basic_linear=slow -x FAULT_recursive_doubling=crash "
                 "-x FAULT_butterfly=wrong" +
                 two_ranks));
  CHECK(algorithms_in(report) == "4:recursive_halving 8:recursive_halving 16:recursive_halving");
  REQUIRE(report["rejected"].size() == 2);
  CHECK(report["rejected"][0]["algorithm"] == "recursive_doubling");
  CHECK_THAT(report["rejected"][0]["reason"], has("the job ended with status"));
  CHECK(report["rejected"][1]["algorithm"] == "butterfly");
  CHECK_THAT(report["rejected"][1]["reason"], has("wrong results"));
}

TEST_CASE("the ranks' checks pass every algorithm that tune may choose, and no unsafe one") {
  const Tuning box;
  const std::array variables = {"AMCA_CACHE_DIR=" AMCA_BUILD_DIR "/test/cache",
                                "PATH=/usr/bin:/bin", static_cast<const char*>(nullptr)};
  const amca::Environment environment(variables.data());
  const amca::Installation installation =
      amca::find_installation(setting_of_test("AMCA_TEST_MPI_BIN") + "/mpirun", environment, true);
  amca::tune::Task task{.max_size = 64, .shared_file = "/"};
  for (const auto& collective : amca::tune::tuned_collectives()) {
    // With every size done, the ranks only check.
    task.candidates.push_back({std::string(collective.name),
                               safe_algorithms(collective, installation.catalog, false), false,
                               sizes_to_measure(collective, 3, task.max_size)});
    REQUIRE(task.candidates.back().algorithms.size() > 2);
  }
  task.candidates.push_back({"allreduce", {{4, "ring"}}, false, task.candidates[0].sizes_done});
  task.candidates.push_back({"reduce", {{5, "binomial"}}, false, task.candidates[0].sizes_done});
  task.candidates.push_back(
      {"reduce_scatter", {{2, "recursive_halving"}}, false, task.candidates[0].sizes_done});
  box.write("task", json(task).dump());

  std::string findings;
  amca::ReportReader([&](const json& report) {
    if (report["kind"] == "wrong") {
      findings += report.value("collective", "") + " " + report.value("algorithm", "") + ", ";
    }
    findings += report["kind"] == "finished" ? "finished" : "";
  })
      .read(box.output(
          "amca -am faults mpirun --oversubscribe -n 3 " + amca::rank_program() +
          " tune $(mpicc --showme:libdirs | cut -d' ' -f1)/libmpi.so \"$(cat task)\" 2>&1"));
  CHECK(findings == "allreduce ring, reduce binomial, reduce_scatter recursive_halving, finished");
}

TEST_CASE("without a gain, or after a failure or Ctrl-C, an earlier set stays as it was") {
  const Tuning box;
  box.write("new.conf", "earlier");
  SECTION("no gain") {
    CHECK_THAT(box.output(tune +
                          "-am linear -x FAULT_basic_linear=slow -x FAULT_recursive_doubling=slow "
                          "-x FAULT_recursive_halving=slow -x FAULT_butterfly=slow" +
                          two_ranks),
               has("no gain") && has("nothing was written"));
  }
  SECTION("one rank") {
    CHECK_THAT(box.refusal(tune + "-am faults -- mpirun -n 1"), has("one rank"));
  }
  SECTION("Ctrl-C") {
    const Result result =
        box.run(tune + "-am linear -x FAULT_butterfly=hang --timeout 200" + two_ranks +
                " 2>log & until grep -q searching log; do sleep 0.05; done; kill -INT $!; wait $!");
    CHECK(result.status == 130);
    CHECK_THAT(result.out, has("interrupted"));
  }
  CHECK(box.read("new.conf") == "earlier");
  CHECK(box.output("rm -f log; ls -A") == "faults\nlinear\nnew.conf\n");
}
