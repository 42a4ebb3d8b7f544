#include "launcher/dialects/sbatch.hpp"
#include "launcher/plan/plan.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/made_up_info.hpp"
#include "test/support/planned.hpp"
#include "test/support/sandbox.hpp"

using namespace amca;
using test::words_of;

namespace {

// Where a set gives `-x A=set`.
std::string planned(const std::string& variables, const std::string& arguments, int major = 4) {
  return test::plan_of(Dialect::srun, test::made_up_catalog(major), "-x A=set", variables,
                       arguments);
}

}  // namespace

TEST_CASE("srun's --export is found after any option") {
  const std::string options =
      GENERATE("-lN 2 -J job", "-N2 -K -I5", "--time 1", "--accel-bind g", "--accel g",
               "--treewidth 8", "--pty --exclusive --bcast", "-W 5", "--wait 5", "-x --export",
               "--job-name env", "--container-image x", "--container-image=x",
               "--plugin-flag --plugin-option 1", "--export=ALL");
  CHECK(planned("", options + " --export=NONE app") ==
        "A=set " + options + " --export=A,AMCA_APPLIED app");
}

TEST_CASE("the program's --export is left alone") {
  const std::string line =
      GENERATE("app --export=NONE", "-l app --export=NONE x", "-- app --export=NONE x",
               "--exclusive app --export=NONE x", "--plugin-option 1 app --export=NONE x",
               "--plugin-flag -- env --export=NONE x", "--plugin-flag env --export=NONE");
  CHECK(planned("", line) == "A=set " + line);
}

TEST_CASE("an --export that may be srun's or the program's draws a warning") {
  CHECK_THAT(planned("", "--plugin env --export=NONE x"),
             has("A=set --plugin env --export=NONE x ! cannot tell whether 'env' is the program"));
}

TEST_CASE("an export list is widened by name, and its own values beat a set's") {
  const auto [variables, line, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"", "--export B=2 app", "A=set --export A,AMCA_APPLIED,B=2 app"},
      {"", "--exp=B=it's app", "A=set --exp=A,AMCA_APPLIED,B=it's app"},
      {"", "--export=NONE,ALL app", "A=set --export=A,AMCA_APPLIED app"},
      {"", "--export='B=x,ALL' app", "A=set --export=A,AMCA_APPLIED,'B=x,ALL' app"},
      {"OMPI_MCA_pml=ob1", "--export=A app", "A=set --export=AMCA_APPLIED,A app"},
      {"SLURM_EXPORT_ENV=B=secret", "app", "A=set SRUN_EXPORT_ENV=A,AMCA_APPLIED,B=secret app"},
      {"SLURM_EXPORT_ENV=NONE SRUN_EXPORT_ENV=ALL", "app", "A=set app"},
      {"SLURM_EXPORT_ENV=NONE", "--export=all app", "A=set --export=all app"},
      {"", "--export=ALL,A=mine app", "--export=ALL,A=mine app"},
      {"", "--export=A=mine app", "--export=A=mine app"},
      {"", "--export=\"A=1,2\" app", "--export=\"A=1,2\" app"},
      {"A=caller", "--export=A app", "--export=A app"},
      {"SLURM_EXPORT_ENV=ALL,A=mine", "app", "app"},
      {"SLURM_EXPORT_ENV=ALL,A=old A=caller", "app", "A=set app"},
      {"", "--export=ALL,LD_PRELOAD=x.so app", "A=set --export=ALL,LD_PRELOAD=x.so app"},
      {"", "--export=ALL,A=1 a : --export=ALL,A=2 b", "--export=ALL,A=1 a : --export=ALL,A=2 b"},
      {"", "--export=A=1 a : --export=NONE b",
       "A=set --export=AMCA_APPLIED,A=1 a : --export=A,AMCA_APPLIED b"},
  }));
  CHECK(planned(variables, line) == expected);
}

TEST_CASE("parameters in an export list are checked and translated") {
  CHECK_THAT(planned("", "--export=OMPI_MCA_btl_tcp_links=three app"), has("! ") && has("'three'"));
  CHECK(planned("", "--export=A=1,OMPI_MCA_io=romio321 app", 5) ==
        "OMPI_MCA_io=romio341 --export=OMPI_MCA_io,AMCA_APPLIED,A=1 app");
  CHECK(planned("HOME=/h", "--export=A=1 app", 5) == "--export=HOME,A=1 app");
}

TEST_CASE("a value that srun would not deliver draws a warning") {
  CHECK_THAT(planned("A=caller", "--export=ALL,A=mine app"),
             has("app ! 'A=mine' in --export has no effect") && !has("A=set"));
  CHECK_THAT(planned("", "--export=ALL,A=1 a : --export=ALL b"),
             has("b ! 'A' is not applied") && !has("A=set"));
}

TEST_CASE("Slurm's own parameters are left as they are") {
  CHECK(planned("SLURM_JOB_ID=1 OMPI_MCA_orte_precondition_transports=1-2 "
                "OMPI_MCA_plm_slurm_args=--external-launcher "
                "PRTE_MCA_plm_slurm_args=--external-launcher",
                "app", GENERATE(4, 5)) == "A=set app");
}

TEST_CASE("sbatch's export list is read as sbatch reads it") {
  const auto [variables, options, script, expected] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"", "", "#SBATCH --job-name=\"a\"\n#SBATCH --export=NONE", "NONE"},
          {"", "", "#SBATCH -J 'a # b' --export \"A,B\" # --export=ALL", "A,B"},
          {"", "", "#SBATCH -J a\\ b\n\n  # text\n#SBATCH\t--wait --export=NONE", "NONE"},
          {"", "", "#SBATCH --container-image x\n#SBATCH --export=NONE", "NONE"},
          {"", "", "#SBATCH --comment \"--export=NONE\"", "none given"},
          {"", "", "##SBATCH --export=NONE", "none given"},
          {"", "", "date\n#SBATCH --export=NONE", "none given"},
          {"", "", "#SBATCH -N 1\n#SBATCH hetjob\n#SBATCH --export=NONE", "none given"},
          {"", "-W --plugin-option 1", "#SBATCH --export=NONE", "NONE"},
          {"SBATCH_EXPORT=A", "", "#SBATCH --export=NONE", "A"},
          {"SBATCH_EXPORT=A", "--export=B", "#SBATCH --export=NONE", "B"},
      }));
  const test::Sandbox box;
  box.write("job", "#!/bin/sh\n" + script);
  CAPTURE(script);
  const std::vector<std::string> entries = words_of(variables);
  const std::vector<char*> pointers = pointers_to(entries);
  CHECK(sbatch_export_list(words_of("sbatch " + options + " " + box.path("job")),
                           Environment(pointers.data()))
            .value_or("none given") == expected);
}
