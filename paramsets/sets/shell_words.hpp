#pragma once

#include <map>
#include <string>
#include <string_view>

#include "paramsets/sets/caller.hpp"
#include "paramsets/sets/set_cursor.hpp"

namespace amca {

struct ShellWord {
  std::string text;
  bool is_private = false;  // it holds a value from the caller's environment
  bool is_known = true;     // false if it needs a variable that is not set
  bool extends_callers_value = false;
};

enum class Expansion : std::uint8_t {
  on,
  off,          // a variable stays as it is written, with a warning
  syntax_only,  // for text that does not apply, such as a default that is not needed
};

// Reads words as a shell does: with quotes, backslashes and variables, but never a command.
class ShellWords {
 public:
  ShellWords(SetCursor& cursor, const Caller& caller) : cursor_(cursor), caller_(caller) {}

  // The word at the cursor, which ends at a blank or a ';'. It may be the value `for_variable`.
  ShellWord take(Expansion expansion, std::string_view for_variable = {});

  // Later words see this value instead of the caller's.
  void assign(const std::string& name, ShellWord value) { assigned_[name] = std::move(value); }
  [[nodiscard]] bool is_assigned(std::string_view name) const { return assigned_.contains(name); }

 private:
  struct Place {
    Expansion expansion;
    bool in_double_quotes = false;
    std::size_t open_braces = 0;
  };

  void take_piece(ShellWord& word, const Place& place);
  void take_up_to(char close, ShellWord& word, const Place& place);
  void take_escape(ShellWord& word, const Place& place);
  void take_variable(ShellWord& word, const Place& place);
  [[nodiscard]] std::optional<ShellWord> find(std::string_view name) const;
  void report_unset(std::string_view name, int column);

  SetCursor& cursor_;
  const Caller& caller_;
  std::map<std::string, ShellWord, std::less<>> assigned_;
  std::string_view for_variable_;
  std::size_t expanded_bytes_ = 0;
};

// Warns of the first $NAME in `text`, which is a piece of the cursor's line that is not expanded.
void warn_of_unexpanded_variable(std::string_view text, SetCursor& cursor);

}  // namespace amca
