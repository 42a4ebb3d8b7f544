#pragma once

#include <sys/stat.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace amca {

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
std::optional<FileStatus> file_status(const std::string& path);

using FileId = std::pair<dev_t, ino_t>;
inline FileId file_id(const FileStatus& status) { return {status.st_dev, status.st_ino}; }

// what() is the cause alone, without the path.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Reads a file or a pipe of text, up to limits::file_bytes. Throws FileError.
std::string read_text_file(const std::string& path);

// A first exception costs several launches' time, so these two throw none for what is usual.

// The same, but nothing for a binary file.
std::optional<std::string> read_unless_binary(const std::string& path);

// The same, but nothing for a file that is not there or cannot be read.
std::optional<std::string> read_text_file_if_readable(const std::string& path);

// `name` in `folder`, where "." is left out.
std::string path_in(std::string_view folder, std::string_view name);
std::string folder_of(const std::string& path);
std::string base_name(const std::string& path);

// `path` itself where the current directory is gone.
std::string absolute_path(const std::string& path);

}  // namespace amca
