#include "launcher/stamp.hpp"

#include <array>
#include <bit>
#include <boost/filesystem/directory.hpp>
#include <cstdint>

namespace amca {

namespace fs = boost::filesystem;

Stamp stamp_of(const FileStatus& status) {
  const std::array<std::int64_t, 3> facts = {status.st_size, status.st_mtim.tv_sec,
                                             status.st_mtim.tv_nsec};
  const auto bytes = std::bit_cast<std::array<char, sizeof facts>>(facts);
  return std::hash<std::string_view>()({bytes.data(), bytes.size()});
}

Stamp stamp_of(const std::string& path) {
  const auto status = file_status(path);
  return status ? stamp_of(*status) : 0;
}

std::optional<Stamp> stamp_of_contents(const std::string& folder) {
  boost::system::error_code error;
  Stamp sum = 0;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    const std::string& path = file->path().string();
    sum += std::hash<std::string>()(path + std::to_string(stamp_of(path)));
  }
  return error ? std::nullopt : std::optional(sum);
}

}  // namespace amca
