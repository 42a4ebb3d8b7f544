#include "launcher/os/exec.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

namespace {

template <typename... Lists>
std::vector<char*> pointers_to_all(const Lists&... lists) {
  std::vector<char*> pointers((lists.size() + ... + 1));
  auto end = pointers.begin();
  const auto pointer = [](std::string_view string) { return const_cast<char*>(string.data()); };
  ((end = std::ranges::transform(lists, end, pointer).out), ...);
  return pointers;
}

}  // namespace

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  return pointers_to_all(strings);
}

std::vector<char*> pointers_to(const EnvironmentEntries& environment) {
  return pointers_to_all(environment.inherited, environment.added);
}

std::optional<std::string> exceeded_exec_limit(const Command& command) {
  // Linux takes 32 pages for one string, and always that much in all.
  const std::size_t one = 32 * static_cast<std::size_t>(getpagesize());
  std::size_t total = 0;
  for (const std::string_view entry : command.environment.inherited) {
    total += entry.size() + 1 + sizeof(char*);
  }
  for (const auto* strings : {&command.argv, &command.environment.added}) {
    for (const std::string& string : *strings) {
      if (string.size() >= one) {
        return quote(string.substr(0, string.find('='))) + " takes " +
               std::to_string(string.size()) + " bytes, over the kernel's limit of " +
               std::to_string(one - 1) + " for one variable or argument";
      }
      total += string.size() + 1 + sizeof(char*);
    }
  }
  if (const long all = total > one ? sysconf(_SC_ARG_MAX) : 0;
      all > 0 && std::cmp_greater(total, all)) {
    return "the arguments and variables take " + std::to_string(total) +
           " bytes, over the kernel's limit of " + std::to_string(all);
  }
  return std::nullopt;
}

void execute(const Command& command) {
  // With a '/' there is no search, but a script without "#!" still goes to sh, as in a shell.
  const std::string path = command.executable.find('/') == std::string::npos
                               ? "./" + command.executable
                               : command.executable;
  execvpe(path.c_str(), pointers_to(command.argv).data(), pointers_to(command.environment).data());
  const int error = errno;
  const int status = error == ENOENT ? exit_not_found : exit_cannot_run;
  throw Failure("cannot run " + quote(command.executable) + ": " + std::strerror(error),
                error == E2BIG ? exit_refused : status);
}

}  // namespace amca
