#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "paramsets/model/diagnostic.hpp"

namespace amca {

struct SyntaxError {
  std::string message;
  std::string_view at;  // the rest of the line, from the fault on
};

// A place in a set file, and the messages about the file so far.
class SetCursor {
 public:
  SetCursor(std::string_view text, Origin file);

  // False at the end of the file.
  bool next_line();

  std::string_view take_name();
  [[nodiscard]] bool at_equals() const;

  // The next setting option is no operand: `--mca a --mca b 1` lacks a value.
  [[nodiscard]] bool at_operand() const;

  // Whether only a backslash is left of the line.
  [[nodiscard]] bool at_continuation() const;

  [[nodiscard]] int column_of(std::string_view at) const;

  // Only so many warnings and notes are kept, so that they never add up to an error.
  void report(Severity severity, std::string message, int column = 0);

  std::string_view rest;  // what is left of the line
  Origin origin;
  Diagnostics diagnostics;

 private:
  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  std::array<std::size_t, 3> reported_{};  // by severity
};

bool starts_quoted(std::string_view text);

// A trailing comment needs a blank before it. "//" and "/*" also need one after them, since they
// start paths and patterns too.
bool starts_comment(std::string_view text);

// Editors and web pages curl quotes, and nobody means those as part of a value.
void refuse_curly_quote(std::string_view text);

}  // namespace amca
