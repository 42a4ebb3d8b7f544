#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "paramsets/text/file.hpp"

namespace amca {

// Marks a file that write_atomically() has not finished.
constexpr std::string_view unfinished_mark = ".unfinished-";

// If it fails, errno says why.
bool write_all(int descriptor, std::string_view text);

enum class Readers : std::uint8_t { usual, owner_only };

// Readers see the old file or the whole new one. A pipe or a device is written in place, and a
// symbolic link keeps pointing where it did. Throws FileError.
void write_atomically(const fs::path& path, std::string_view contents,
                      Readers readers = Readers::usual);

// The same for a file that the user asked for. Throws Failure.
void write_users_file(const fs::path& path, std::string_view contents,
                      Readers readers = Readers::usual);

}  // namespace amca
