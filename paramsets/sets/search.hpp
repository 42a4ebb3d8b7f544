#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "paramsets/text/file.hpp"

namespace amca {

// Folders in the order searched. The current directory is the empty path, so that its name never
// matters.
using SearchPath = std::vector<fs::path>;

struct FoundSet {
  fs::path path;
  FileId id;
  std::string text;
  bool is_pipe = false;
};

struct UnreadableSet : std::runtime_error {
  UnreadableSet(const fs::path& path, const FileError& error);
};

// Finds and reads a set. A name with a '/' is a path; any other is tried as it is and then with
// ".conf" in each folder. Throws UnreadableSet rather than go on to a set that was not meant.
// A file among `known` is found without its text.
std::optional<FoundSet> find_set(const std::string& name, const SearchPath& folders,
                                 const std::set<FileId>& known = {});

// Why `name` was not found, with the folders searched and the nearest names.
std::string describe_missing(const std::string& name, const SearchPath& folders);

struct ListedSet {
  std::string name;
  fs::path path;
  std::string description;
  bool hidden = false;  // an earlier set has this name
};

// The sets in `folders`, in search order. In the current directory only "*.conf" files count.
std::vector<ListedSet> list_sets(const SearchPath& folders);

}  // namespace amca
