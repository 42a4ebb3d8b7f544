#include "launcher/command_line/setting_words.hpp"

#include <algorithm>
#include <iterator>

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

std::optional<OptionWord> parse_option_word(std::string_view word) {
  if (!word.starts_with('-') || word == "-" || word == "--") {
    return std::nullopt;
  }
  word.remove_prefix(word.starts_with("--") ? 2 : 1);
  const std::size_t equals = word.find('=');
  if (equals == std::string_view::npos) {
    return OptionWord{word, std::nullopt};
  }
  return OptionWord{word.substr(0, equals), word.substr(equals + 1)};
}

std::size_t take_setting_option(const SettingOption& option, std::span<const std::string> words,
                                const Origin& origin, Directives& directives) {
  std::vector<std::string> arguments;
  if (const auto word = parse_option_word(words.front()); word && word->attached) {
    arguments.emplace_back(*word->attached);
  }
  const std::size_t taken = 1 + option.arity() - arguments.size();
  if (words.size() < taken) {
    throw Failure(printable(words.front()) + " needs " + std::string(option.operands()));
  }
  std::ranges::copy(words.subspan(1, taken - 1), std::back_inserter(arguments));
  // The launchers drop double quotes that a script has left round a value.
  if (std::string& value = arguments.back(); origin.source == Source::launcher_option &&
                                             value.size() > 1 && value.starts_with('"') &&
                                             value.find('"', 1) == value.size() - 1) {
    value = value.substr(1, value.size() - 2);
  }
  try {
    add_option(directives, option, arguments, origin);
  } catch (const BadDirective& error) {
    throw Failure(printable(words.front()) + ": " + error.what());
  }
  return taken;
}

}  // namespace amca
