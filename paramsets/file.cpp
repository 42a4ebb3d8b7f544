#include "paramsets/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <boost/filesystem/operations.hpp>
#include <cerrno>
#include <cstring>

#include "paramsets/limits.hpp"

namespace amca {

namespace fs = boost::filesystem;

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

std::optional<FileStatus> file_status(const std::string& path) {
  FileStatus status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

namespace {

std::string read_text(const Descriptor& file) {
  std::string text;
  std::array<char, 4096> buffer{};
  while (const ssize_t count = read(file.number(), buffer.data(), buffer.size())) {
    if (count < 0) {
      throw FileError(errno == EISDIR ? "it is a folder" : std::strerror(errno));
    }
    const std::string_view chunk(buffer.data(), static_cast<std::size_t>(count));
    if (text.empty() && (chunk.starts_with("\xFF\xFE") || chunk.starts_with("\xFE\xFF"))) {
      throw FileError("it is UTF-16 text; save it as UTF-8");
    }
    if (chunk.find('\0') != std::string_view::npos) {
      throw BinaryFile();
    }
    if (text.size() + chunk.size() > limits::file_bytes) {
      throw FileError("it is larger than the limit of " +
                      std::to_string(limits::file_bytes / limits::mebibyte) + " MiB");
    }
    text += chunk;
  }
  return text;
}

}  // namespace

std::string read_text_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    throw FileError(std::strerror(errno));
  }
  return read_text(file);
}

// A first exception costs as much as the rest of a launch, so a missing file throws none.
std::optional<std::string> read_text_file_if_readable(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  try {
    return file ? std::optional(read_text(file)) : std::nullopt;
  } catch (const FileError&) {
    return std::nullopt;
  }
}

std::string path_in(std::string_view folder, std::string_view name) {
  if (folder == ".") {
    return std::string(name);
  }
  return (fs::path(std::string(folder)) / std::string(name)).string();
}

std::string folder_of(const std::string& path) {
  const fs::path folder = fs::path(path).parent_path();
  return folder.empty() ? "." : folder.string();
}

std::string base_name(const std::string& path) { return fs::path(path).filename().string(); }

std::string absolute_path(const std::string& path) {
  boost::system::error_code error;
  const fs::path current = path.starts_with('/') ? fs::path() : fs::current_path(error);
  if (current.empty()) {
    return path;
  }
  return path == "." ? current.string()
                     : (current / path.substr(path.starts_with("./") ? 2 : 0)).string();
}

}  // namespace amca
