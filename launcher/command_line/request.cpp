#include "launcher/command_line/request.hpp"

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool is_srun_name(const std::string& word) { return base_name(word) == "srun"; }

// As packages name their launchers. Anything else that is called mpirun* may be the user's script.
bool is_packaged_name(const std::string& word) {
  const std::string name = base_name(word);
  const std::vector<std::string_view> parts = split(name, ".-_");
  return is_mpirun_name(name) && has_word("mpirun mpiexec orterun prterun oshrun", parts.front()) &&
         (parts.size() == 1 || parts[1].starts_with("openmpi") ||
          has_word("hydra mpich gforker mpt rsh", parts[1]));
}

// The launcher whose installation runs the request. It will be run to ask for its version, so it
// is never a script of the user's that merely has a launcher's name.
std::string launcher_to_ask(const Request& request, const Environment& environment) {
  const std::string usual = is_srun_name(request.options.launcher_or_mpirun())
                                ? "mpirun"
                                : request.options.launcher_or_mpirun();
  const std::string command = request.command.empty() ? "" : request.command.front();
  if (request.dialect == Dialect::mpirun && (command == usual || is_packaged_name(command))) {
    return command;
  }
  const auto program = is_mpirun_name(command) ? find_program(command, environment) : std::nullopt;
  const fs::path folder = program ? fs::path(program->path).parent_path() : fs::path();
  return program && file_status(folder / "ompi_info") ? (folder / "mpirun").string() : usual;
}

Request request_for(Options options, Dialect dialect) {
  std::vector<std::string> command = std::move(options.rest);
  return {std::move(options), dialect, std::move(command)};
}

}  // namespace

bool is_mpirun_name(const std::string& word) {
  const std::string name = base_name(word);
  return name.starts_with("mpirun") || name.starts_with("mpiexec") ||
         has_word("orterun prterun oshrun", name);
}

bool is_launcher_name(const std::string& word) {
  return is_mpirun_name(word) || is_srun_name(word);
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
  const std::string name = launcher_to_ask(request, environment);
  Installation installation = find_installation(name, environment, request.options.strict);
  if (request.dialect == Dialect::mpirun && name != request.command.front()) {
    const auto program = find_program(request.command.front(), environment);
    if (!program) {
      fail_to_find(request.command.front(), environment);
    }
    installation.launcher = program->path;
    if (installation.kind != LauncherKind::open_mpi) {
      installation.kind = LauncherKind::unidentified;
    }
  }
  return installation;
}

Installation installation_to_inspect(const Options& options, const std::vector<fs::path>& from,
                                     const Environment& environment) {
  return from.empty() ? find_installation(options.launcher_or_mpirun(), environment, true)
                      : saved_installation(from);
}

}  // namespace amca
