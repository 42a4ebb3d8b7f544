#include "paramsets/text/suggest.hpp"

#include <algorithm>
#include <bit>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Insertions, deletions, replacements and swaps of neighbours; more than `most` once past it.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t most) {
  const auto [a_rest, b_rest] = std::ranges::mismatch(a, b);
  a = {a_rest, a.end()};
  b = {b_rest, b.end()};
  if (a.empty() || b.empty()) {
    return a.size() + b.size();
  }
  if (most == 0 || std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > most) {
    return most + 1;
  }
  std::size_t best =
      std::min({edit_distance(a.substr(1), b.substr(1), most - 1),
                edit_distance(a.substr(1), b, most - 1), edit_distance(a, b.substr(1), most - 1)});
  if (a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0]) {
    best = std::min(best, edit_distance(a.substr(2), b.substr(2), most - 1));
  }
  return best + 1;
}

}  // namespace

// One edit changes at most two bits of this, which rules out most words without comparing them.
std::uint64_t Speller::letters_of(std::string_view word) {
  std::uint64_t letters = 0;
  for (const char c : word) {
    letters |= std::uint64_t{1} << (static_cast<unsigned char>(c) % 64U);
  }
  return letters;
}

std::vector<std::string> Speller::nearest(std::string_view typed, std::size_t most) const {
  const std::string text = lower(typed);
  const std::uint64_t letters = letters_of(text);
  const std::size_t edits = std::min<std::size_t>(1 + text.size() / 6, 3);
  std::vector<std::pair<std::size_t, std::string_view>> close;
  for (const Word& word : words_) {
    if (static_cast<std::size_t>(std::popcount(word.letters ^ letters)) > 2 * edits) {
      continue;
    }
    const std::size_t distance = edit_distance(text, word.text, edits);
    if (distance <= edits) {
      close.emplace_back(distance, word.text);
    }
  }
  std::ranges::stable_sort(close, {}, [](const auto& pair) { return pair.first; });
  std::vector<std::string> words;
  for (const auto& [distance, word] : close) {
    if (words.size() < most && word != typed && std::ranges::find(words, word) == words.end()) {
      words.emplace_back(word);
    }
  }
  return words;
}

std::string Speller::suggest(std::string_view typed) const {
  std::vector<std::string> words = nearest(typed, 1);
  return words.empty() ? std::string() : std::move(words.front());
}

}  // namespace amca
