#pragma once

#include "paramsets/sets/directives.hpp"
#include "paramsets/sets/shell_words.hpp"

namespace amca {

// With `export` or with csh's `setenv`.
bool starts_export(std::string_view text);

// With `OMPI_MCA_name=value`, or with `NAME=value; export NAME`.
bool starts_shell_assignment(std::string_view text);

// Reads the lines of a set file that come from a job script.
class ShellLines {
 public:
  ShellLines(SetCursor& cursor, const Caller& caller) : cursor_(cursor), words_(cursor, caller) {}

  // Reads the statements at the cursor. Those that do not apply are read for their errors only.
  void parse(Directives& directives, bool applies);

 private:
  struct Assignment {
    std::string name;
    std::optional<ShellWord> value;  // nothing for `export NAME`
    Origin origin;
  };

  std::vector<Assignment> take_statement(Expansion expansion);
  Assignment take_assignment(Expansion expansion);
  Assignment take_setenv(Expansion expansion);
  bool skip_to_word();
  void add(const Assignment& assignment, Directives& directives, bool applies);

  SetCursor& cursor_;
  ShellWords words_;
};

}  // namespace amca
