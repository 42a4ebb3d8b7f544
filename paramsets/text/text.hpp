#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace amca {

// The non-empty pieces of `text` between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Every line of `text`, whether it ends in LF, CRLF or CR, without a leading byte-order mark.
std::vector<std::string_view> split_lines(std::string_view text);

// The pieces as one string, made in one allocation.
std::string concat(std::initializer_list<std::string_view> pieces);

template <typename Range>
std::string join(const Range& pieces, std::string_view separator) {
  std::size_t size = 0;
  for (const auto& piece : pieces) {
    size += std::string_view(piece).size() + separator.size();
  }
  std::string text;
  text.reserve(size);
  std::string_view gap;
  for (const auto& piece : pieces) {
    text.append(gap).append(piece);
    gap = separator;
  }
  return text;
}

// The length in bytes of the blank that `text` starts with, or 0. Text pasted from a web page
// brings no-break spaces, so those are blanks too.
std::size_t blank_length(std::string_view text);
std::string_view trim_left(std::string_view text);
std::string_view trim_right(std::string_view text);
inline std::string_view trim(std::string_view text) { return trim_right(trim_left(text)); }

// ASCII only: names and keywords must not depend on the locale.
std::string lower(std::string_view text);

// Whether `name` has no small letter, as is usual for variables and for no parameter.
bool is_in_capitals(std::string_view name);

// Whether `word` is among the blank-separated `words`.
bool has_word(std::string_view words, std::string_view word);

// Whether one of the blank-separated `words` starts with `start`.
bool starts_a_word(std::string_view words, std::string_view start);

// The whole of `text` as a decimal number.
std::optional<int> to_int(std::string_view text);

// `text` with control characters spelt out, so that it stays on one line and off the terminal.
std::string printable(std::string_view text);

// A user's text for a message: printable, shortened and in quotes.
std::string quote(std::string_view text);

}  // namespace amca
