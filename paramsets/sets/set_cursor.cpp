#include "paramsets/sets/set_cursor.hpp"

#include <algorithm>
#include <utility>

#include "paramsets/sets/directives.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

SetCursor::SetCursor(std::string_view text, Origin file)
    : origin(std::move(file)), lines_(split_lines(text)) {}

bool SetCursor::next_line() {
  if (next_ == lines_.size()) {
    rest.remove_prefix(rest.size());
    return false;
  }
  rest = lines_[next_++];
  ++origin.line;
  return true;
}

std::string_view SetCursor::take_name() {
  const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_name_character));
  rest.remove_prefix(name.size());
  return name;
}

bool SetCursor::at_equals() const { return trim_left(rest).starts_with('='); }

bool SetCursor::at_operand() const {
  const std::string_view next = trim_left(rest);
  return !next.empty() && !starts_comment(rest) && !next.starts_with("--mca ") &&
         !next.starts_with("-mca ") && !next.starts_with("-x ");
}

bool SetCursor::at_continuation() const {
  const std::string_view next = trim_left(rest);
  return next.starts_with('\\') && trim_left(next.substr(1)).empty();
}

// A statement that goes on over several lines may have begun before this one.
int SetCursor::column_of(std::string_view at) const {
  return std::max(0, static_cast<int>(at.data() - lines_[next_ - 1].data()) + 1);
}

void SetCursor::report(Severity severity, std::string message, int column) {
  if (severity == Severity::error ||
      ++reported_.at(static_cast<std::size_t>(severity)) <= limits::printed_diagnostics) {
    diagnostics.push_back({severity, std::move(message), origin, "", "", column});
  }
}

bool starts_quoted(std::string_view text) {
  return text.starts_with('"') || text.starts_with('\'');
}

bool starts_comment(std::string_view text) {
  const std::string_view mark = blank_length(text) > 0 ? trim_left(text) : "";
  return mark.starts_with('#') || mark.starts_with("// ") ||
         (mark.starts_with("/* ") && trim_right(mark).ends_with("*/"));
}

void refuse_curly_quote(std::string_view text) {
  constexpr std::string_view punctuation = "\xE2\x80";
  if (text.starts_with(punctuation) &&
      has_word("\u201C \u201D \u2018 \u2019 \u201E", text.substr(0, 3))) {
    throw SyntaxError{"typographic quote; write \" or ' instead", text};
  }
}

}  // namespace amca
