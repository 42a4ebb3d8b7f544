#include "paramsets/sets/shell_lines.hpp"

#include <algorithm>
#include <utility>

#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::string_view leading_name(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_name_character)};
}

// As in `NAME=value; export NAME`. Looking only so far ahead keeps a huge line linear.
bool exports_later(std::string_view text) {
  constexpr int statements_ahead = 16;
  for (int i = 0; i < statements_ahead && text.find(';') != std::string_view::npos; ++i) {
    text = trim_left(text.substr(text.find(';') + 1));
    if (starts_export(text)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool starts_export(std::string_view text) {
  const std::string_view word = leading_name(text);
  return (word == "export" || word == "setenv") &&
         !trim_left(text.substr(word.size())).starts_with('=');
}

bool starts_shell_assignment(std::string_view text) {
  const std::string_view name = leading_name(text);
  const std::string_view after = text.substr(name.size());
  return after.starts_with('=') && !name.empty() && !name.ends_with('-') &&
         (project_of_variable(name) || (is_in_capitals(name) && exports_later(after)));
}

void ShellLines::parse(Directives& directives, bool applies) {
  std::string_view& rest = cursor_.rest;
  const bool exports = starts_export(rest) || exports_later(rest);
  const Expansion when_applied = exports ? Expansion::on : Expansion::off;
  const Expansion expansion = exports && !applies ? Expansion::syntax_only : when_applied;
  while (directives.settings.size() <= limits::settings) {
    for (const Assignment& assignment : take_statement(expansion)) {
      add(assignment, directives, applies);
    }
    if (!trim_left(rest).starts_with(';')) {
      return;
    }
    const std::string_view semicolon = trim_left(rest);
    rest = semicolon.substr(1);
    if (!skip_to_word() || rest.starts_with('#')) {
      return;
    }
    if (!starts_export(rest) && !starts_shell_assignment(rest)) {
      throw SyntaxError{"a value with ';' needs quotes", semicolon};
    }
  }
}

// A shell expands all words of a statement before it assigns any.
std::vector<ShellLines::Assignment> ShellLines::take_statement(Expansion expansion) {
  const std::string_view command = starts_export(cursor_.rest) ? cursor_.take_name() : "";
  if (!skip_to_word()) {
    throw SyntaxError{
        command == "export" ? "export needs NAME or NAME=VALUE" : "setenv needs a name and a value",
        cursor_.rest};
  }
  std::vector<Assignment> assignments;
  assignments.push_back(command == "setenv" ? take_setenv(expansion) : take_assignment(expansion));
  while (skip_to_word()) {
    const std::string_view start = cursor_.rest;
    const bool follows_value = assignments.back().value.has_value();
    assignments.push_back(take_assignment(expansion));
    if (command == "setenv" || (follows_value && !assignments.back().value)) {
      throw SyntaxError{"expected NAME=VALUE; a value with blanks needs quotes", start};
    }
    if (assignments.size() > limits::settings) {
      throw SyntaxError{"more than " + std::to_string(limits::settings) + " settings", start};
    }
  }
  return assignments;
}

// NAME, NAME=VALUE, "NAME=VALUE" or NAME = VALUE.
ShellLines::Assignment ShellLines::take_assignment(Expansion expansion) {
  std::string_view& rest = cursor_.rest;
  Assignment assignment{std::string(cursor_.take_name()), std::nullopt, cursor_.origin};
  if (cursor_.at_equals()) {
    const bool spaced = blank_length(rest) > 0;
    rest = trim_left(rest).substr(1);
    if (spaced) {
      skip_to_word();
    }
    assignment.value = words_.take(expansion, assignment.name);
    return assignment;
  }
  // The name may be inside the quotes.
  ShellWord word = words_.take(expansion, leading_name(rest.substr(rest.starts_with('"') ? 1 : 0)));
  const std::size_t equals = word.text.find('=');
  assignment.name += word.text.substr(0, equals);
  if (equals != std::string::npos) {
    word.text.erase(0, equals + 1);
    assignment.value = std::move(word);
  }
  return assignment;
}

ShellLines::Assignment ShellLines::take_setenv(Expansion expansion) {
  Assignment assignment{std::string(cursor_.take_name()), ShellWord(), cursor_.origin};
  if (cursor_.at_equals()) {
    throw SyntaxError{"setenv takes a name and a value, without '='", trim_left(cursor_.rest)};
  }
  assignment.name += words_.take(expansion).text;
  if (skip_to_word()) {
    assignment.value = words_.take(expansion, assignment.name);
  }
  return assignment;
}

// False at the end of the statement.
bool ShellLines::skip_to_word() {
  std::string_view& rest = cursor_.rest;
  while (cursor_.at_continuation()) {
    cursor_.next_line();
  }
  if (!cursor_.at_operand() || trim_left(rest).starts_with(';') || rest.starts_with('#')) {
    return false;
  }
  rest = trim_left(rest);
  return true;
}

void ShellLines::add(const Assignment& assignment, Directives& directives, bool applies) {
  auto [name, value, origin] = assignment;
  if (!value) {
    if (!words_.is_assigned(name)) {
      add_setting(directives, {Kind::forwarded, std::nullopt, name, "", origin});
    }
    return;
  }
  if (value->is_known) {
    origin.is_private |= value->is_private;
    add_setting(directives, {Kind::variable, std::nullopt, name, value->text, origin, whole_job,
                             value->extends_callers_value});
  }
  if (applies) {
    words_.assign(name, std::move(*value));
  }
}

}  // namespace amca
