#include "launcher/installation/installation.hpp"

#include "launcher/os/failure.hpp"
#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

Installation find_installation(const std::string& name, const Environment& environment,
                               bool retry_after_timeout) {
  std::optional<Installation> found;
  bool met_amca = false;
  const auto is_real = [&](const Program& program) {
    if (!is_this_program(program)) {
      found = cached_installation(program, environment, retry_after_timeout);
    }
    const bool real = found && found->kind != LauncherKind::amca;
    met_amca |= !real;
    return real;
  };
  // A link to amca that was named by its path stands for the launcher of that name on PATH.
  if (find_program(name, environment, is_real) ||
      (met_amca && name != base_name(name) &&
       find_program(base_name(name), environment, is_real))) {
    return std::move(found.value());
  }
  return {LauncherKind::absent, name};
}

Installation find_installation_to_ask(const std::string& name, const Environment& environment,
                                      bool retry_after_timeout) {
  Installation found =
      find_installation(name.empty() ? "mpirun" : name, environment, retry_after_timeout);
  if (name.empty() && found.kind != LauncherKind::open_mpi) {
    if (Installation other = find_installation("ompi_info", environment, retry_after_timeout);
        other.kind == LauncherKind::open_mpi) {
      return other;
    }
  }
  return found;
}

Installation saved_installation(const std::vector<fs::path>& files) {
  Inventory inventory;
  for (const fs::path& file : files) {
    Inventory more;
    try {
      more = parse_info(read_text_file(file == "-" ? "/dev/stdin" : file));
    } catch (const FileError& error) {
      throw Failure("cannot read " + quote(file.string()) + ": " + error.what());
    }
    if (more.projects.empty()) {
      throw Failure(quote(file.string()) +
                    " is not the output of ompi_info, prte_info or pmix_info");
    }
    absorb(inventory, std::move(more));
  }
  return {LauncherKind::open_mpi, "", "", Catalog(inventory)};
}

std::string why_unknown(const Installation& installation, Project project) {
  const std::string tool = std::string(project_name(project)) + "_info";
  const std::string launcher = quote(installation.launcher);
  if (installation.launcher.empty()) {
    return "add --from with the saved output of `" + tool + " --all`";
  }
  switch (installation.kind) {
    case LauncherKind::absent:
      return "there is no " + launcher + " to ask; name one with --launcher or AMCA_LAUNCHER";
    case LauncherKind::other_mpi:
      return launcher + " is not Open MPI's launcher (it says " + quote(installation.problem) + ")";
    default:
      break;
  }
  if (!installation.problem.empty()) {
    return installation.problem;
  }
  return installation.kind == LauncherKind::unidentified
             ? launcher + " does not say that it is Open MPI's launcher"
             : "there is no " + tool + " beside " + launcher;
}

}  // namespace amca
