#pragma once

#include <span>
#include <string>
#include <string_view>

#include "paramsets/sets/directives.hpp"

namespace amca {

// A word such as "-np" or "--tune=FILE", taken apart.
struct OptionWord {
  std::string_view name;
  std::optional<std::string_view> attached;
};

// Nothing for a word that is no option.
std::optional<OptionWord> parse_option_word(std::string_view word);

// Adds the option at the start of `words` to `directives`, and says how many words it took.
// Throws Failure.
std::size_t take_setting_option(const SettingOption& option, std::span<const std::string> words,
                                const Origin& origin, Directives& directives);

}  // namespace amca
