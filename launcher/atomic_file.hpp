#pragma once

#include <string>
#include <string_view>

namespace amca {

// Marks a file that write_atomically() has not finished.
constexpr std::string_view unfinished_mark = ".unfinished-";

// Readers see the old file or the whole new one. A pipe or a device is written in place, and a
// symbolic link keeps pointing where it did. Throws FileError.
void write_atomically(const std::string& path, std::string_view contents);

// The same for a file that the user asked for. Throws Failure.
void write_users_file(const std::string& path, std::string_view contents);

}  // namespace amca
