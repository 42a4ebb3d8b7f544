#include "launcher/records/launch_log.hpp"

#include <fcntl.h>
#include <spdlog/fmt/chrono.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <ctime>

#include "launcher/os/atomic_file.hpp"
#include "launcher/os/signals.hpp"
#include "launcher/records/run_facts.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// A '/' would leave the folder, and -am would split the name at a ':'.
std::string name_part(std::string text) {
  constexpr std::size_t longest = 64;
  std::ranges::replace_if(
      text, [](char c) { return !is_name_character(c) || c == ':'; }, '_');
  return text.substr(0, longest);
}

// Hosts share the folder, and one process may pass through amca twice in a second.
std::string file_name(const Environment& environment) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const std::string job = job_id(environment);
  return fmt::format("{:%Y%m%dT%H%M%S}.{:09}Z-{}-{}-{}.conf", fmt::gmtime(now.tv_sec), now.tv_nsec,
                     job.empty() ? "nojob" : name_part(job), name_part(this_host()), getpid());
}

}  // namespace

// Written in place and not synced: on a shared file system, each further call is a round trip that
// thousands of launches would queue for.
std::optional<std::string> add_to_launch_log(std::string_view record,
                                             const Environment& environment) {
  const SignalHandler file_too_large(SIGXFSZ, SIG_IGN);
  const std::string folder = environment.get(log_folder_variable);
  const fs::path path = fs::path(folder) / file_name(environment);
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  int error = file < 0 || !write_all(file, record) ? errno : 0;
  // NFS reports a full disk only now.
  if (file >= 0 && close(file) != 0 && error == 0) {
    error = errno;
  }
  if (error == 0) {
    return std::nullopt;
  }
  if (file >= 0) {
    unlink(path.c_str());
  }
  return concat({"this launch is not recorded in ", log_folder_variable, ", ", quote(folder), ": ",
                 std::strerror(error)});
}

}  // namespace amca
