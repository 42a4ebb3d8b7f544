// Command lines of srun, a word to a line, on through the whole plan and into a record's lines.
#include "launcher/plan/plan.hpp"
#include "launcher/records/run_facts.hpp"
#include "launcher/records/run_settings.hpp"
#include "launcher/sources/export_list.hpp"
#include "launcher/sources/srun_step.hpp"
#include "paramsets/text/text.hpp"
#include "test/fuzz/fuzz_target.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca;

void fuzz(std::string_view input) {
  static const Installation installation{LauncherKind::open_mpi, "mpirun", "",
                                         test::made_up_catalog(5)};
  static const std::array<const char*, 4> entries = {"A=1", "OMPI_MCA_btl=self",
                                                     "SLURM_CONF=/nonexistent", nullptr};
  read_run_facts(input);
  // A path could name a pipe or a device, on which the fuzzer would wait.
  if (input.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos) {
    return;
  }
  const Environment environment(entries.data());
  Request request{{}, Dialect::srun, {"true"}};  // any program can stand for srun in a plan
  add_setting(request.options.directives, parse_variable("OURS=1", {Source::amca_option, ""}));
  const std::vector<std::string_view> words = split_lines(input);
  request.command.insert(request.command.end(), words.begin(), words.end());

  kind_of_step(request.command, environment);
  const LaunchPlan plan = plan_launch(request, installation, environment);
  run_settings(request, plan, installation.catalog, environment);
  // Whatever the lists said, each component now gets amca's variable, unless the line names it.
  for (const ExportList& list : export_lists(plan.command.argv, environment)) {
    require(list.all || list.names.contains("OURS") || input.find("OURS") != std::string::npos);
  }
}
