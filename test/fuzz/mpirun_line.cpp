// Command lines of mpirun, a word to a line, on through the whole plan.
#include "launcher/os/failure.hpp"
#include "launcher/plan/plan.hpp"
#include "paramsets/text/text.hpp"
#include "test/fuzz/fuzz_target.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca;

void fuzz(std::string_view input) {
  static const std::array installations = {
      Installation{LauncherKind::open_mpi, "mpirun", "", test::made_up_catalog(4)},
      Installation{LauncherKind::open_mpi, "mpirun", "", test::made_up_catalog(5)}};
  static const std::array<const char*, 4> entries = {"A=1", "OMPI_MCA_rmaps_base_oversubscribe=1",
                                                     "PRTE_MCA_mapby=core", nullptr};
  // A path could name a pipe or a device, on which the fuzzer would wait.
  if (input.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos) {
    return;
  }
  Request request{{}, Dialect::mpirun, {"mpirun"}};
  const std::vector<std::string_view> words = split_lines(input);
  request.command.insert(request.command.end(), words.begin(), words.end());
  for (const Installation& installation : installations) {
    try {
      require(
          !plan_launch(request, installation, Environment(entries.data())).command.argv.empty());
    } catch (const Failure&) {
      continue;  // a refusal is a right answer
    }
  }
}
