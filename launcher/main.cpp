#include "launcher/commands/commands.hpp"
#include "launcher/os/exec.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

int dispatch(Words argv, const Environment& environment) {
  // Another amca is looking for the real launcher, and has come upon this one.
  if (environment.find(probe_variable)) {
    print(std::string(probe_variable) + "\n");
    return 0;
  }
  if (!argv.empty() && is_mpirun_name(argv.front())) {
    return link_command(argv, environment);
  }
  if (!argv.empty() && is_srun_name(argv.front())) {
    return srun_link_command(argv, environment);
  }
  const Subcommand* command = argv.size() > 1 ? find_subcommand(argv[1]) : nullptr;
  if (command == nullptr) {
    return launch_command(argv.subspan(argv.empty() ? 0 : 1), environment);
  }
  if (command->action != nullptr) {
    return command->action(argv.subspan(2), environment);
  }
  const fs::path program = own_folder() / concat({"amca-", command->name});
  execute({program.string(), {argv.begin() + 1, argv.end()}, environment.entries_after({})});
}

}  // namespace
}  // namespace amca

int main(int argc, char** argv) { return amca::run_program(amca::dispatch, argc, argv, 0); }
