#include "launcher/rank/mpi.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace amca::rank {
namespace {

std::string locate(const std::string& path) {
  std::string name = path.substr(path.rfind('/') + 1);
  const char* list = std::getenv("LD_LIBRARY_PATH");
  std::istringstream folders(list == nullptr ? "" : list);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!folder.empty() && access((folder + "/" + name).c_str(), F_OK) == 0) {
      return folder + "/" + name;
    }
  }
  return access(path.c_str(), F_OK) == 0 ? path : name;
}

}  // namespace

// Open MPI's components are loaded later, and expect libmpi's symbols to be global.
Library::Library(const std::string& path)
    : handle_(dlopen(locate(path).c_str(), RTLD_LAZY | RTLD_GLOBAL)) {
  if (handle_ == nullptr) {
    throw std::runtime_error("cannot load " + path + ": " + dlerror());
  }
}

Symbol Library::find(const std::string& name) const { return {dlsym(handle_, name.c_str())}; }

Symbol Library::symbol(const std::string& name) const {
  const Symbol found = find(name);
  if (found.address == nullptr) {
    throw std::runtime_error("the MPI library has no " + name +
                             ", so it is not Open MPI 4 or later");
  }
  return found;
}

std::string Library::path() const {
  Dl_info found{};
  return dladdr(symbol("MPI_Init").address, &found) != 0 ? found.dli_fname : "";
}

int Mpi::rank() const {
  int number = 0;
  comm_rank(world, &number);
  return number;
}

int Mpi::size() const {
  int count = 0;
  comm_size(world, &count);
  return count;
}

}  // namespace amca::rank
