#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace amca {

// Finds the first row of a table that has a word in one of the given columns, each of which holds
// words separated by blanks. The compiler builds the index, so that a launch searches no table.
template <typename Row, std::size_t Slots>
class WordIndex {
 public:
  template <std::size_t Rows, typename... Columns>
  consteval explicit WordIndex(const std::array<Row, Rows>& rows, Columns... columns) {
    for (const Row& row : rows) {
      (add(row.*columns, row), ...);
    }
  }

  [[nodiscard]] const Row* find(std::string_view word) const {
    return word.empty() ? nullptr : slots_.at(slot_of(word)).row;
  }

 private:
  struct Slot {
    std::string_view word;
    const Row* row = nullptr;
  };

  // With too few slots this never ends, and the compiler says so.
  [[nodiscard]] constexpr std::size_t slot_of(std::string_view word) const {
    std::size_t slot = word.size();
    for (const char c : {word.front(), word[word.size() / 2], word.back()}) {
      slot = slot * 31 + static_cast<unsigned char>(c);
    }
    while (slots_.at(slot % Slots).row != nullptr && slots_.at(slot % Slots).word != word) {
      ++slot;
    }
    return slot % Slots;
  }

  constexpr void add(std::string_view words, const Row& row) {
    while (!words.empty()) {
      const std::string_view word(words.begin(), std::ranges::find(words, ' '));
      if (Slot& slot = slots_.at(slot_of(word)); slot.row == nullptr) {
        slot = {word, &row};
      }
      words.remove_prefix(std::min(word.size() + 1, words.size()));
    }
    static_cast<void>(slot_of(" "));  // a miss needs a free slot to end at
  }

  std::array<Slot, Slots> slots_{};
};

}  // namespace amca
