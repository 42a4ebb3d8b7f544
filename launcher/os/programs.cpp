#include "launcher/os/programs.hpp"

#include <sys/auxv.h>
#include <unistd.h>

#include <boost/filesystem/operations.hpp>

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::vector<std::string> candidates(const std::string& name, const Environment& environment) {
  if (name.empty() || name.find('/') != std::string::npos) {
    return {name};
  }
  std::string_view path = environment.find("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
  std::vector<std::string> paths;
  for (bool more = true; more;) {
    const std::string_view folder = path.substr(0, path.find(':'));
    paths.push_back(concat({folder.empty() ? "." : folder, "/", name}));
    more = folder.size() < path.size();
    path.remove_prefix(std::min(folder.size() + 1, path.size()));
  }
  return paths;
}

// access() costs a round trip on a shared file system, and nearly every program may be run by
// everyone.
bool may_run(const Program& program) {
  constexpr mode_t everyone = S_IXUSR | S_IXGRP | S_IXOTH;
  return S_ISREG(program.status.st_mode) && ((program.status.st_mode & everyone) == everyone ||
                                             access(program.path.c_str(), X_OK) == 0);
}

// The path that the kernel was asked to run, which is cheaper to look at than /proc/self/exe.
std::string own_path() {
  return reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

std::optional<Program> find_program(const std::string& name, const Environment& environment,
                                    const std::function<bool(const Program&)>& accept) {
  for (std::string& path : candidates(name, environment)) {
    if (const auto status = file_status(path)) {
      Program program{std::move(path), *status};
      if (may_run(program) && (!accept || accept(program))) {
        return program;
      }
    }
  }
  return std::nullopt;
}

void fail_to_find(const std::string& name, const Environment& environment) {
  bool only_amca = false;
  for (const std::string& path : candidates(name, environment)) {
    const auto status = file_status(path);
    if (status && !may_run({path, *status})) {
      throw Failure("cannot run " + quote(path) + ": it is not an executable file",
                    exit_cannot_run);
    }
    only_amca |= status.has_value();
  }
  const bool searched = only_amca || name.find('/') == std::string::npos;
  throw Failure("cannot find " + quote(name) + (searched ? " on PATH" : "") +
                    (only_amca ? ", other than amca itself" : ""),
                exit_not_found);
}

bool is_this_program(const Program& program) {
  static const std::optional<FileStatus> self = file_status(own_path());
  return self && file_id(*self) == file_id(program.status);
}

fs::path own_folder() {
  boost::system::error_code error;
  return fs::read_symlink("/proc/self/exe", error).parent_path();
}

}  // namespace amca
