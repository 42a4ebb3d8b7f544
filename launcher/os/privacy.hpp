#pragma once

#include <map>
#include <string>

#include "paramsets/model/setting.hpp"
#include "paramsets/text/file.hpp"

namespace amca {

// Whether every user of this host could open the file, through all of its folders.
bool is_readable_by_all(const fs::path& path);

// Tells which values other users cannot read where they were given. Those must stay off command
// lines, which every user can read, and out of files that others can.
class Privacy {
 public:
  bool is_private(const Origin& origin);

 private:
  std::map<std::string, bool> readable_;  // by path
};

}  // namespace amca
