#include "launcher/diff/side.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "launcher/os/atomic_file.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/log.hpp"
#include "launcher/sources/gather.hpp"
#include "launcher/sources/ompi_files.hpp"
#include "launcher/sources/search_path.hpp"
#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

Side launcher_side(const std::string& operand, const std::string& launcher,
                   const Environment& environment) {
  Installation installation = find_installation(launcher, environment, true);
  if (!installation.catalog.covers(Project::ompi)) {
    throw Failure("cannot compare " + quote(operand) + ": " +
                  why_unknown(installation, Project::ompi));
  }
  return {operand, std::move(installation)};
}

// As with any diff, the name of a file here means that file.
FoundSet read_operand(const std::string& operand, const Catalog& local,
                      const Environment& environment) {
  SearchPath folders = search_path(environment, local, {});
  folders.insert(folders.begin(), fs::path());
  std::optional<FoundSet> found = find_set(operand == "-" ? "/dev/stdin" : operand, folders);
  if (!found) {
    throw Failure(describe_missing(operand, {folders.begin() + 1, folders.end()}));
  }
  return std::move(*found);
}

}  // namespace

Side open_side(const std::string& operand, const Catalog& local, const Environment& environment) {
  // The name decides, since no other program may be run to ask it something.
  if (is_packaged_launcher(operand) && !is_srun_name(operand) &&
      find_program(operand, environment)) {
    return launcher_side(operand, operand, environment);
  }
  if (const std::string launcher = operand + "/bin/mpirun"; find_program(launcher, environment)) {
    return launcher_side(operand, launcher, environment);
  }
  const FoundSet file = read_operand(operand, local, environment);
  Side side{
      .name = operand, .set = full_path(file.path).string(), .facts = read_run_facts(file.text)};
  if (const Inventory inventory = side.facts.empty() ? parse_info(file.text) : Inventory();
      !inventory.projects.empty()) {
    if (inventory.parameters.empty()) {
      throw Failure(quote(operand) + " lists no parameters; save the output of `ompi_info --all`");
    }
    side.installation = {LauncherKind::open_mpi, "", "", Catalog(inventory)};
  } else if (file.is_pipe) {
    side.copy_of_pipe = Descriptor(memfd_create("set", MFD_CLOEXEC));
    if (!side.copy_of_pipe || !write_all(side.copy_of_pipe.number(), file.text)) {
      throw Failure("cannot keep " + quote(operand) + ": " + std::strerror(errno));
    }
    side.set = "/dev/fd/" + std::to_string(side.copy_of_pipe.number());
  }
  return side;
}

std::vector<Setting> settings_of(const Side& side, const Catalog& terms,
                                 const Environment& environment) {
  if (side.installation) {
    // Saved output has the files' values in it already.
    std::vector<Setting> files =
        side.installation->launcher.empty()
            ? std::vector<Setting>()
            : read_ompi_files(environment, side.installation->catalog, {}, false);
    std::erase_if(files, [](const Setting& s) { return s.origin.source == Source::user_file; });
    return files;
  }
  Request request;
  request.sets_only = true;
  request.options.directives.sets = {{side.set, false, {Source::amca_option, ""}}};
  Diagnostics diagnostics;
  std::vector<Setting> settings = gather(request, {}, terms, environment, diagnostics).settings;
  const bool unreadable = any_at_least(diagnostics, Severity::error);
  log_diagnostics(std::move(diagnostics));
  if (unreadable) {
    throw Failure(quote(side.name) + " is not a set, a record or an info tool's output");
  }
  std::erase_if(settings, [](const Setting& s) { return !is_set(s.origin.source); });
  return settings;
}

}  // namespace amca
