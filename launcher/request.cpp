#include "launcher/request.hpp"

#include "launcher/failure.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

bool is_srun_name(const std::string& word) { return base_name(word) == "srun"; }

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
  options.rest.insert(options.rest.begin(), launcher_of(options));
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
  const bool named = request.dialect == Dialect::mpirun ||
                     (!request.command.empty() && is_mpirun_name(request.command.front()));
  const std::string name = named ? request.command.front() : launcher_of(request.options);
  return find_installation(is_srun_name(name) ? "mpirun" : name, environment,
                           request.options.strict);
}

Installation installation_to_inspect(const Options& options, const Environment& environment) {
  return options.from.empty() ? find_installation(launcher_of(options), environment, true)
                              : saved_installation(options.from);
}

}  // namespace amca
