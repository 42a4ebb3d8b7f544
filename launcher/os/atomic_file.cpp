#include "launcher/os/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/filesystem/operations.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "launcher/os/failure.hpp"
#include "launcher/os/signals.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

void require(bool succeeded) {
  if (!succeeded) {
    throw FileError(std::strerror(errno));
  }
}

void write_to(const Descriptor& file, std::string_view contents) {
  require(file && write_all(file.number(), contents));
}

}  // namespace

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count <= 0) {
      return false;
    }
    text.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void write_atomically(const fs::path& path, std::string_view contents, Readers readers) {
  const SignalHandler file_too_large(SIGXFSZ, SIG_IGN);
  const auto old = file_status(path);
  // /dev/stdout may lead to the job's log, which must be added to and not replaced.
  if (old && (!S_ISREG(old->st_mode) || path.string().starts_with("/dev/std") ||
              path.string().starts_with("/dev/fd/"))) {
    write_to(Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)), contents);
    return;
  }
  require(!old || access(path.c_str(), W_OK) == 0);

  boost::system::error_code error;
  const fs::path resolved = old ? fs::canonical(path, error) : fs::path();
  const fs::path target = resolved.empty() ? path : resolved;
  const fs::path draft =
      target.parent_path() / fs::unique_path(concat({unfinished_mark, "%%%%%%%%%%%%"}));
  const mode_t allowed = readers == Readers::owner_only ? S_IRWXU : ACCESSPERMS;
  const Descriptor file(
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE & allowed));
  try {
    require(file && (!old || fchmod(file.number(), old->st_mode & allowed) == 0));
    write_to(file, contents);
    require(fsync(file.number()) == 0 && std::rename(draft.c_str(), target.c_str()) == 0);
  } catch (const FileError&) {
    unlink(draft.c_str());
    throw;
  }
}

void write_users_file(const fs::path& path, std::string_view contents, Readers readers) {
  try {
    write_atomically(path, contents, readers);
  } catch (const FileError& error) {
    throw Failure("cannot write " + quote(path.string()) + ": " + error.what());
  }
}

}  // namespace amca
