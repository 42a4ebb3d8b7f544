#include "paramsets/text/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <boost/filesystem/operations.hpp>
#include <cerrno>
#include <cstring>

#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

std::optional<FileStatus> file_status(const fs::path& path) {
  FileStatus status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

namespace {

// 0 for a pipe.
std::size_t size_of(const Descriptor& file) {
  FileStatus status{};
  const bool known = fstat(file.number(), &status) == 0 && S_ISREG(status.st_mode);
  return known ? static_cast<std::size_t>(status.st_size) : 0;
}

// Nothing for a binary file.
std::optional<std::string> read_text(const Descriptor& file) {
  // A binary file shows in its first page. One byte more than a file's size shows its end.
  constexpr std::size_t page = 4096;
  const std::size_t expected = size_of(file);
  std::string text(expected > 0 ? std::min(expected + 1, page) : page, '\0');
  std::size_t size = 0;
  while (const ssize_t count = read(file.number(), &text[size], text.size() - size)) {
    if (count < 0) {
      throw FileError(errno == EISDIR ? "it is a folder" : std::strerror(errno));
    }
    const std::string_view chunk(&text[size], static_cast<std::size_t>(count));
    if (size == 0 && (chunk.starts_with("\xFF\xFE") || chunk.starts_with("\xFE\xFF"))) {
      throw FileError("it is UTF-16 text; save it as UTF-8");
    }
    if (chunk.find('\0') != std::string_view::npos) {
      return std::nullopt;
    }
    size += chunk.size();
    if (size > limits::file_bytes) {
      throw FileError("it is larger than the limit of " +
                      std::to_string(limits::file_bytes / limits::mebibyte) + " MiB");
    }
    if (size == text.size()) {
      text.resize(std::min(2 * size, limits::file_bytes + 1));
    } else if (size == expected) {
      break;
    }
  }
  text.resize(size);
  return text;
}

}  // namespace

std::optional<std::string> read_unless_binary(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    throw FileError(std::strerror(errno));
  }
  return read_text(file);
}

std::string read_text_file(const fs::path& path) {
  std::optional<std::string> text = read_unless_binary(path);
  if (!text) {
    throw FileError("it is a binary file, not text");
  }
  return std::move(*text);
}

std::optional<std::string> read_text_file_if_readable(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  try {
    return file ? read_text(file) : std::nullopt;
  } catch (const FileError&) {
    return std::nullopt;
  }
}

std::string base_name(const fs::path& path) { return path.filename().string(); }

fs::path full_path(const fs::path& path) {
  boost::system::error_code error;
  fs::path full = path.is_absolute() ? fs::path() : fs::current_path(error);
  for (const fs::path& part : path) {
    full /= part == "." ? fs::path() : part;
  }
  return full;
}

}  // namespace amca
