#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "launcher/command_line/mpirun_line.hpp"
#include "launcher/os/environment.hpp"
#include "paramsets/releases/traits.hpp"

namespace amca {

// Collects the -x options for each app context. Most releases keep a -x to its context, and they
// disagree about duplicates, so each context gets each name exactly once: from the user's
// own -x, or else from the first forward().
class Forwarder {
 public:
  Forwarder(const MpirunLine& line, const Traits& traits, const Environment& environment);

  // Without a value, by name.
  void forward(const std::string& name, const std::optional<std::string>& value, int only_context);

  // Through an env list in mpirun's environment instead, so that the value is on no command line
  // and mpirun itself does not have the variable. False for a value that a list cannot hold.
  bool forward_in_list(const std::string& name, std::string_view value);

  // Whether one of the user's own -x options names it.
  [[nodiscard]] bool is_typed(const std::string& name) const { return typed_.contains(name); }
  [[nodiscard]] bool needs_list() const { return keeps_app_file_; }
  [[nodiscard]] bool is_in_use() const { return in_use_; }

  void add_to(MpirunLine& line, EnvironmentChanges& changes) &&;

 private:
  struct Context {
    std::unordered_set<std::string> names;
    std::vector<MpirunOption> added;
    bool empty = false;
  };

  const Environment& environment_;
  const Traits& traits_;
  bool keeps_app_file_;
  bool in_use_ = false;
  std::vector<Context> contexts_;
  std::unordered_set<std::string> typed_;
  std::string list_;
};

}  // namespace amca
