#include "launcher/command_line/request.hpp"

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view mpirun_names = "mpirun mpiexec orterun prterun oshrun";

// As packages name their launchers. Anything else that is called mpirun* may be the user's script.
bool is_packaged_name(const std::string& word) {
  const std::string name = base_name(word);
  const std::vector<std::string_view> parts = split(name, ".-_");
  return is_mpirun_name(name) && has_word(mpirun_names, parts.front()) &&
         (parts.size() == 1 || parts[1].starts_with("openmpi") ||
          has_word("hydra mpich gforker mpt rsh", parts[1]));
}

// The launcher that --launcher names, unless that is srun, which belongs to no MPI.
std::string named_mpirun(const Options& options) {
  return is_srun_name(options.launcher) ? "" : options.launcher;
}

// The installation that runs a command which is no launcher, or may be a script of the user's. The
// command is never run to ask for its version.
Installation installation_behind(const Request& request, const Environment& environment) {
  const std::string command = request.command.empty() ? "" : request.command.front();
  const auto program = is_mpirun_name(command) ? find_program(command, environment) : std::nullopt;
  const fs::path folder = program ? fs::path(program->path).parent_path() : fs::path();
  const bool is_in_installation = program && file_status(folder / "ompi_info");
  return find_installation_to_ask(
      is_in_installation ? (folder / "mpirun").string() : named_mpirun(request.options),
      environment, request.options.strict);
}

Request request_for(Options options, Dialect dialect) {
  std::vector<std::string> command = std::move(options.rest);
  return {std::move(options), dialect, std::move(command)};
}

}  // namespace

bool is_mpirun_name(const std::string& word) {
  const std::string name = base_name(word);
  return name.starts_with("mpirun") || name.starts_with("mpiexec") || has_word(mpirun_names, name);
}

bool is_srun_name(const std::string& word) { return base_name(word) == "srun"; }

bool is_launcher_name(const std::string& word) {
  return is_mpirun_name(word) || is_srun_name(word);
}

bool is_packaged_launcher(const std::string& word) {
  return is_packaged_name(word) || is_srun_name(word);
}

Request launch_request(Options options) {
  if (options.rest.empty()) {
    throw Failure("nothing to launch; try `amca -am SET mpirun -n 2 ./app`, or `amca --help`");
  }
  const std::string first = options.rest.front();
  if (is_srun_name(first)) {
    return request_for(std::move(options), Dialect::srun);
  }
  if (is_mpirun_name(first) && !first.starts_with('-')) {
    return request_for(std::move(options), Dialect::mpirun);
  }
  // mpirun would start a program that is not meant for it, such as sbatch, once for each core.
  if (!first.starts_with('-') && !options.after_dashes) {
    throw Failure(quote(first) + " is not a launcher; to run it under mpirun, put `-n COUNT` " +
                  "before it, or to run it as it is, use `amca exec [OPTIONS] -- " +
                  printable(first) + " ...`");
  }
  if (options.after_dashes) {
    options.rest.insert(options.rest.begin(), "--");
  }
  options.rest.insert(options.rest.begin(), options.launcher_or_mpirun());
  const bool srun = is_srun_name(options.rest.front());
  Request request = request_for(std::move(options), srun ? Dialect::srun : Dialect::mpirun);
  request.standing_in = true;
  return request;
}

Request exec_request(Options options) {
  const bool srun = !options.rest.empty() && is_srun_name(options.rest.front());
  return request_for(std::move(options), srun ? Dialect::srun : Dialect::environment);
}

Installation installation_for(const Request& request, const Environment& environment) {
  if (request.dialect != Dialect::mpirun) {
    return installation_behind(request, environment);
  }
  const std::string& command = request.command.front();
  if (command == request.options.launcher || is_packaged_name(command)) {
    return find_installation(command, environment, request.options.strict);
  }
  const auto program = find_program(command, environment);
  if (!program) {
    fail_to_find(command, environment);
  }
  Installation installation = installation_behind(request, environment);
  installation.launcher = program->path;
  if (installation.kind != LauncherKind::open_mpi) {
    installation.kind = LauncherKind::unidentified;
  }
  return installation;
}

Installation installation_to_inspect(const Options& options, const std::vector<fs::path>& from,
                                     const Environment& environment) {
  return from.empty() ? find_installation_to_ask(named_mpirun(options), environment, true)
                      : saved_installation(from);
}

}  // namespace amca
