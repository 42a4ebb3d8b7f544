#include "launcher/measure/report_lines.hpp"
#include "launcher/tune/messages.hpp"
#include "test/support/fake_mpi.hpp"

using namespace amca::test;
using namespace amca::tune;
using nlohmann::json;

namespace {

// An mpirun that prints the reports in the file job1 on its first launch, then those in job2, and
// so on. It hangs where that file has no "finished".
class Scripted : public FakeMpi {
 public:
  Scripted() {
    write("../mpi/bin/mpirun", R"sh(#!/bin/sh
case $* in *amca-rank*) ;; *) echo "rules: $OMPI_MCA_coll_tuned_dynamic_rules_filename"; exit ;; esac
{ printf %s "$*" | tr -d "\n"; echo; } >>launches
job=job$(wc -l <launches)
cat "$job" || exit 3
grep -q finished "$job" || exec sleep 1000)sh");
  }

  void script_job(int number,
                  const std::vector<std::pair<std::string, nlohmann::json>>& reports) const {
    std::string text = encode("started", JobLayout{4, {"a", "b"}});
    for (const auto& [kind, report] : reports) {
      text += encode(kind, report);
    }
    write("job" + std::to_string(number), text);
  }

  // A job in which a rule for 64 bytes gets this verdict.
  void script_verdict(int number, Verdict verdict) const {
    script_job(
        number,
        {{"decision",
          Decision{
              "bcast", {{64, 2e-6, {0.5, 0.4, 0.6, 6}}}, verdict, {3, "pipeline"}, false, {124}}},
         {"finished", {{"complete", true}}}});
  }

 private:
  static std::string encode(const std::string& kind, nlohmann::json report) {
    report["kind"] = kind;
    return amca::report_lines::encode("1", report.dump());
  }
};

const std::string tune = "amca tune --save new.conf ";
const std::string launch = " -- mpirun -n 4";

}  // namespace

TEST_CASE("tune shows its gains, and the set says on another release that it does not apply") {
  const Scripted box;
  box.script_verdict(1, Verdict::proposed);
  box.script_verdict(2, Verdict::confirmed);
  CHECK_THAT(box.output(tune + launch), has("bcast       64-127  2.00 us  0.500  0.4 to 0.6") &&
                                            has("-o-") && has("Saved 1 rule in new.conf"));
  CHECK_THAT(box.read("new.conf"), has("4 ranks on a, b") && has("# bcast       64-127"));
  CHECK(box.output("amca --strict -am new mpirun -n 4 app") ==
        "rules: " + box.path("new.rules") + "\n");

  const FakeMpi other(5);
  const Result result = other.run("amca -am " + box.path("new.conf") + " mpirun -n 4 app");
  CHECK_THAT(result.out, has("argv:") && !has("dynamic_rules"));
  CHECK_THAT(result.err, has("warning") && has("numbers of Open MPI 4.1, and are not applied"));
}

TEST_CASE("today's rules are kept wherever nothing faster was found") {
  const Scripted box;
  box.write("site",
            "coll_tuned_use_dynamic_rules = 1\ncoll_tuned_dynamic_rules_filename = old.rules");
  box.write("old.rules", "1\n7\n1\n2\n1\n0 1 2 512\n");
  box.script_verdict(1, Verdict::proposed);
  box.script_verdict(2, Verdict::confirmed);
  box.output(tune + "-am site" + launch);
  CHECK_THAT(box.read("new.rules"),
             has("    0 1 2 512\n    64 3 4 0 # pipeline\n    128 1 2 512\n  5 #"));
}

TEST_CASE("an algorithm that hangs is left out of the next job") {
  const Scripted box;
  box.script_job(1, {{"step", Step{"bcast", "pipeline"}}});
  box.script_job(2, {{"finished", {{"complete", true}}}});
  CHECK_THAT(box.output(tune + launch), has("Rejected bcast pipeline: the job hung"));
  CHECK_THAT(box.output("head -1 launches"), has("pipeline"));
  CHECK_THAT(box.output("tail -1 launches"), has("basic_linear") && !has("pipeline"));
}

TEST_CASE("the budget ends a tuning, and no rule is saved unconfirmed") {
  const Scripted box;
  box.script_job(1, {{"decision", Decision{"bcast", {{64}}, Verdict::proposed, {3, "pipeline"}}}});
  const json report = box.json(tune + "--budget 1 --timeout 100 --json" + launch);
  CHECK(report["complete"] == false);
  CHECK(report["saved"] == nullptr);
  CHECK_FALSE(box.exists("new.conf"));
}

TEST_CASE("a job that does not start is tune's failure, with the launcher's words") {
  CHECK_THAT(Scripted().refusal(tune + launch),
             has("did not start: it ended with status 3\n  | cat: job1"));
}

TEST_CASE("all that is wrong with a tuning is found before anything runs") {
  using Case = std::pair<std::string, std::string>;
  const auto [command, cause] =
      GENERATE(Case{"amca tune" + launch, "needs a set to write"}, Case{tune, "launch line"},
               Case{tune + "-- ./app", "not a launcher"},
               Case{tune + "--collectives bcast,gatherv" + launch, "a list from allreduce"},
               Case{tune + "--collectives scan" + launch, "nothing to tune"},
               Case{tune + "--max-size 1g" + launch, "from 4 to 256m"},
               Case{"amca tune --save nowhere/new" + launch, "cannot write"},
               Case{"amca tune --save /dev/null" + launch, "not a plain file"},
               Case{"amca tune -am site --save site" + launch, "will not replace"},
               Case{"amca tune -am site --save old.conf" + launch, "has the job's rules"},
               Case{tune + "--mca coll_tuned_bcast_algorithm 3" + launch, "would switch it on"},
               Case{"OMPI_MCA_coll_tuned_use_dynamic_rules=0 " + tune + launch, "would outrank"});
  const Scripted box;
  box.write("site",
            "coll_tuned_use_dynamic_rules = 1\ncoll_tuned_dynamic_rules_filename = old.rules");
  box.write("old.rules", "1\n7\n1\n2\n1\n0 1 0 0\n");
  CHECK_THAT(box.refusal(command), has(cause));
  CHECK(box.output("ls -A") == "old.rules\nsite\n");
}
