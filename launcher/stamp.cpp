#include "launcher/stamp.hpp"

#include <boost/filesystem/directory.hpp>

namespace amca {

namespace fs = boost::filesystem;

std::string stamp_of(const FileStatus& status) {
  return std::to_string(status.st_size) + " " + std::to_string(status.st_mtim.tv_sec) + "." +
         std::to_string(status.st_mtim.tv_nsec);
}

std::string stamp_of(const std::string& path) {
  const auto status = file_status(path);
  return status ? stamp_of(*status) : "absent";
}

std::string stamp_of_contents(const std::string& folder) {
  boost::system::error_code error;
  std::size_t sum = 0;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    const std::string& path = file->path().string();
    sum += std::hash<std::string>()(path + stamp_of(path));
  }
  return error ? "" : std::to_string(sum);
}

}  // namespace amca
