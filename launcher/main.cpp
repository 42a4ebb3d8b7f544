#include <unistd.h>

#include <algorithm>

#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/os/exec.hpp"
#include "launcher/output/output.hpp"

namespace amca {
namespace {

int run(std::vector<std::string> argv, const Environment& environment) {
  // Another amca is looking for the real launcher, and has come upon this one.
  if (environment.find(probe_variable)) {
    print(std::string(probe_variable) + "\n");
    return 0;
  }
  // Under a launcher's name, every word is the launcher's.
  if (is_mpirun_name(argv.front())) {
    Options options;
    apply_environment(options, environment, LogLevel::warn);
    argv.front() = options.launcher.empty() ? argv.front() : options.launcher;
    return launch({std::move(options), Dialect::mpirun, std::move(argv)}, environment);
  }
  const Subcommand& command = find_subcommand(argv.size() > 1 ? argv[1] : "");
  if (command.action == nullptr) {
    const std::string program = path_in(own_folder(), "amca-" + std::string(command.name));
    argv.erase(argv.begin() + 1);
    execute({program, argv, environment.entries_after({})});
  }
  return run_subcommand(command, command.action,
                        std::span(argv).subspan(command.name.empty() ? 1 : 2), environment);
}

}  // namespace
}  // namespace amca

int main(int argc, char** argv) {
  const amca::Environment environment(environ);
  return amca::guarded(environment, [&] {
    std::vector<std::string> words(argv, argv + argc);
    words.resize(std::max<std::size_t>(words.size(), 1));
    return amca::run(std::move(words), environment);
  });
}
