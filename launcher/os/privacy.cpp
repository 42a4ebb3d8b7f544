#include "launcher/os/privacy.hpp"

#include <boost/filesystem/operations.hpp>

namespace amca {

bool is_readable_by_all(const fs::path& path) {
  boost::system::error_code error;
  const auto others_may = [&](const fs::path& file, fs::perms permission) {
    const fs::file_status status = fs::status(file, error);
    return !error && (status.permissions() & permission) != 0;
  };
  // A pipe has no real path.
  fs::path file = fs::canonical(path, error);
  bool readable = !error && others_may(file, fs::others_read);
  while (readable && file.has_relative_path()) {
    file = file.parent_path();
    readable = others_may(file, fs::others_exe);
  }
  return readable;
}

bool Privacy::is_private(const Origin& origin) {
  if (origin.is_private || origin.file.empty()) {
    return origin.is_private || !is_option(origin.source);
  }
  const auto [known, is_new] = readable_.emplace(origin.file, false);
  if (is_new) {
    known->second = is_readable_by_all(origin.file);
  }
  return !known->second;
}

}  // namespace amca
