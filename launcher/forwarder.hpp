#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "launcher/environment.hpp"
#include "launcher/mpirun_line.hpp"

namespace amca {

// Collects the -x options for each app context. Open MPI 4 keeps a -x to its context, and the two
// versions disagree about duplicates, so each context gets each name exactly once: from the user's
// own -x, or else from the first forward().
class Forwarder {
 public:
  Forwarder(const MpirunLine& line, Generation generation, const Environment& environment);

  // Without a value, by name.
  void forward(const std::string& name, const std::optional<std::string>& value, int only_context);

  void add_to(MpirunLine& line) &&;

 private:
  struct Context {
    std::unordered_set<std::string> names;
    std::vector<MpirunOption> added;
    bool empty = false;
  };

  std::vector<Context> contexts_;
};

}  // namespace amca
