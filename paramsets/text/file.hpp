#pragma once

#include <sys/stat.h>

#include <boost/filesystem/path.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace amca {

namespace fs = boost::filesystem;

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// One stat(2) gives type, identity, size and time, and each call is a round trip on a shared file
// system.
using FileStatus = struct stat;
std::optional<FileStatus> file_status(const fs::path& path);

using FileId = std::pair<dev_t, ino_t>;
inline FileId file_id(const FileStatus& status) { return {status.st_dev, status.st_ino}; }

// what() is the cause alone, without the path.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Reads a file or a pipe of text, up to limits::file_bytes. Throws FileError.
std::string read_text_file(const fs::path& path);

// The same, but nothing for a binary file.
std::optional<std::string> read_unless_binary(const fs::path& path);

// The same, but nothing for a file that is not there or cannot be read.
std::optional<std::string> read_text_file_if_readable(const fs::path& path);

// The last part of a command's path: "mpirun" for /usr/bin/mpirun.
std::string base_name(const fs::path& path);

// From the root, without "." parts; or `path` itself where the current directory is gone.
fs::path full_path(const fs::path& path);

}  // namespace amca
