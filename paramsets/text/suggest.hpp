#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace amca {

// Finds the known words that a mistyped one is closest to.
class Speller {
 public:
  template <typename Range>
  void learn(const Range& words) {
    for (const auto& word : words) {
      words_.push_back({std::string(word), letters_of(word)});
    }
  }

  // Up to `most` words, the closest first. Words that are merely the least unlike do not count.
  [[nodiscard]] std::vector<std::string> nearest(std::string_view typed, std::size_t most) const;

  // The closest word, or nothing.
  [[nodiscard]] std::string suggest(std::string_view typed) const;

 private:
  struct Word {
    std::string text;
    std::uint64_t letters;
  };

  static std::uint64_t letters_of(std::string_view word);

  std::vector<Word> words_;
};

template <typename Range>
std::string suggest(std::string_view typed, const Range& words) {
  Speller speller;
  speller.learn(words);
  return speller.suggest(typed);
}

}  // namespace amca
