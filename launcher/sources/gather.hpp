#pragma once

#include <set>
#include <vector>

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/command_line/request.hpp"

namespace amca {

// The settings of every source, as written.
struct Gathered {
  std::vector<Setting> settings;   // lowest rank first, with env lists expanded
  std::vector<Setting> env_lists;  // the lists themselves
  std::vector<Setting> inherited;
  std::vector<SetList> inherited_sets;
  std::set<FileId> sets_read;
  bool read_a_pipe = false;
  bool over_a_limit = false;  // then there are no settings
};

// `line` is empty unless the launcher is an mpirun.
Gathered gather(const Request& request, const MpirunLine& line, const Catalog& catalog,
                const Environment& environment, Diagnostics& diagnostics);

}  // namespace amca
