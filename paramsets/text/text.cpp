#include "paramsets/text/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace amca {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::array<std::string_view, 7> blanks = {
    " ", "\t", "\f", "\v", "\xC2\xA0", "\xE2\x80\x8B", byte_order_mark};

bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  constexpr std::size_t usual_count = 4;
  std::vector<std::string_view> pieces;
  pieces.reserve(std::min(text.size(), usual_count));
  while (!text.empty()) {
    const std::string_view piece(text.begin(), std::ranges::find_first_of(text, separators));
    if (!piece.empty()) {
      pieces.push_back(piece);
    }
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  constexpr std::size_t usual_length = 32;
  std::vector<std::string_view> lines;
  lines.reserve(text.size() / usual_length + 4);
  // Each is searched for anew only once it has been passed, so that the work stays linear.
  std::size_t lf = text.find('\n');
  std::size_t cr = text.find('\r');
  for (std::size_t start = 0; start < text.size();) {
    lf = lf < start ? text.find('\n', start) : lf;
    cr = cr < start ? text.find('\r', start) : cr;
    const std::size_t end = std::min({lf, cr, text.size()});
    lines.push_back(text.substr(start, end - start));
    start = end + (end == cr && lf == cr + 1 ? 2 : 1);
  }
  return lines;
}

std::string concat(std::initializer_list<std::string_view> pieces) {
  std::size_t size = 0;
  for (const std::string_view piece : pieces) {
    size += piece.size();
  }
  std::string text(size, '\0');
  char* end = text.data();
  for (const std::string_view piece : pieces) {
    end += piece.copy(end, piece.size());
  }
  return text;
}

std::size_t blank_length(std::string_view text) {
  if (text.empty() || is_visible_ascii(text.front())) {
    return 0;
  }
  const auto* blank =
      std::ranges::find_if(blanks, [&](std::string_view b) { return text.starts_with(b); });
  return blank == blanks.end() ? 0 : blank->size();
}

std::string_view trim_left(std::string_view text) {
  while (const std::size_t length = blank_length(text)) {
    text.remove_prefix(length);
  }
  return text;
}

std::string_view trim_right(std::string_view text) {
  while (!text.empty() && !is_visible_ascii(text.back())) {
    const auto* blank =
        std::ranges::find_if(blanks, [&](std::string_view b) { return text.ends_with(b); });
    if (blank == blanks.end()) {
      break;
    }
    text.remove_suffix(blank->size());
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    }
  }
  return result;
}

bool is_in_capitals(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
}

bool has_word(std::string_view words, std::string_view word) {
  if (word.empty() || word.size() > words.size()) {
    return false;
  }
  for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return word.find(' ') == std::string_view::npos;
    }
  }
  return false;
}

bool starts_a_word(std::string_view words, std::string_view start) {
  return start.find(' ') == std::string_view::npos &&
         (words.starts_with(start) || words.find(concat({" ", start})) != std::string_view::npos);
}

std::optional<int> to_int(std::string_view text) {
  int number = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; };
  std::string result(text.begin(), std::ranges::find_if(text, is_control));
  for (const char c : text.substr(result.size())) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_control(c)) {
      result += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else {
      result += c;
    }
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 200;
  return concat({"'", printable(text.substr(0, longest)), text.size() > longest ? "...'" : "'"});
}

}  // namespace amca
