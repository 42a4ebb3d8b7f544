// The ring allreduce reorders its operands, which shows whether a rules file was used.
#include "test/support/real_mpi.hpp"

using namespace amca::test;

namespace {

constexpr const char* ring_rules = "1 # collectives\n2 # allreduce\n1\n2 # ranks\n1\n0 4 0 0\n";
constexpr const char* used = "0 @disorder=[ allreduce ]";
constexpr const char* unused = "0 @disorder=[ ]";

class RulesJob : public RealMpi {
 public:
  RulesJob() {
    write("sets/tuned",
          "pml = ob1\nbtl = self,sm\nosc = sm\n"
          "coll_tuned_use_dynamic_rules = 1\ncoll_tuned_dynamic_rules_filename = my.rules");
  }

  [[nodiscard]] std::string launch(const std::string& options = "") const {
    return output("amca --log-level info -am sets/tuned -n 2 " + options +
                  " $PROBE @disorder 2>&1");
  }
};

}  // namespace

TEST_CASE("a rules file beside its set reaches ranks that run elsewhere") {
  const RulesJob box;
  box.write("sets/my.rules", ring_rules);
  CHECK_THAT(box.launch("-wdir /"), has(used) && !has("warning") &&
                                        has("my.rules:6: note: allreduce algorithm 4 gives wrong"));
  box.write("my.rules", "0");
  CHECK_THAT(box.output("amca --dry-run -am sets/tuned -n 1 true"), has("/work/my.rules"));
}

TEST_CASE("amca names a missing rules file") {
  CHECK_THAT(RulesJob().launch(),
             has("sets/tuned:5: warning: cannot read the rules file 'my.rules'") && has(unused));
}

TEST_CASE("amca warns of a rules file exactly where Open MPI drops it") {
  const RulesJob box;
  box.write("my.rules", GENERATE(as<std::string>(), "1 2 1 2 2\n0 4 0 0\n", "1 2 1 2 1\n1 4 0 0\n",
                                 "rule-file-version-2\n1 2 1 2 1\n0 4 0 0 8\n",
                                 "\xEF\xBB\xBF"
                                 "1\r\n2 allreduce\r\n1 2 1\r\n0, 4, 0, 0"));
  const std::string said = box.launch();
  const bool warned = said.find("would ignore this rules file") != std::string::npos;
  CHECK_THAT(said, has(warned ? unused : used));
}

TEST_CASE("amca knows whether a forced algorithm or a rule comes first") {
  const RulesJob box;
  box.write("my.rules", ring_rules);
  const std::string said = box.launch("--mca coll_tuned_allreduce_algorithm 3");
  CHECK_THAT(said, has(box.is_v5() ? unused : used) &&
                       has(box.is_v5() ? "the rules for allreduce give way to"
                                       : "gives way to the rules for allreduce"));
}
