#include "paramsets/catalog/levels.hpp"

#include <array>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// The first word is the one shown.
constexpr std::array<std::string_view, 3> audiences = {"user", "tuner", "dev developer mpidev"};
constexpr std::array<std::string_view, 3> depths = {"basic", "detail detailed", "all"};

std::string_view first_word(std::string_view words) { return words.substr(0, words.find(' ')); }

std::string_view audience_of(int level) {
  return audiences.at(static_cast<std::size_t>(level - 1) / depths.size());
}

std::string_view depth_of(int level) {
  return depths.at(static_cast<std::size_t>(level - 1) % depths.size());
}

}  // namespace

std::string level_name(int level) {
  if (level < 1 || level > last_level) {
    return "unknown";
  }
  return concat({first_word(audience_of(level)), "-", first_word(depth_of(level))});
}

std::optional<int> parse_level(std::string_view text) {
  const std::string name = lower(text);
  std::vector<std::string_view> words = split(name, "-_/");
  if (words.size() == 1) {
    words.emplace_back("all");
  }
  for (int level = 1; level <= last_level; ++level) {
    if (to_int(text) == level || (words.size() == 2 && has_word(audience_of(level), words[0]) &&
                                  has_word(depth_of(level), words[1]))) {
      return level;
    }
  }
  return std::nullopt;
}

}  // namespace amca
