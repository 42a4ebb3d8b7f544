#include "launcher/installation/stamp.hpp"

#include <array>

#include <boost/filesystem/directory.hpp>
#include <cstdint>

#include "paramsets/catalog/packing.hpp"
#include "paramsets/text/hash.hpp"

namespace amca {

Stamp stamp_of(const FileStatus& status) {
  const std::array<std::int64_t, 3> facts = {status.st_size, status.st_mtim.tv_sec,
                                             status.st_mtim.tv_nsec};
  return stable_hash(bytes_of(facts));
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
    sum += stable_hash(path + std::to_string(stamp_of(path)));
  }
  return error ? std::nullopt : std::optional(sum);
}

}  // namespace amca
