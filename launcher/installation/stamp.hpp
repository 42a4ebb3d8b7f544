#pragma once

#include <cstdint>
#include <string>

#include "paramsets/text/file.hpp"

namespace amca {

using Stamp = std::uint64_t;

// Changes when a file is replaced. It leaves out the inode, so that hosts with the same packages
// agree.
Stamp stamp_of(const FileStatus& status);
Stamp stamp_of(const std::string& path);

// The same for what a folder holds. A folder's own time is when it was installed on this host.
std::optional<Stamp> stamp_of_contents(const std::string& folder);

}  // namespace amca
