#include "launcher/command_line/option_types.hpp"

#include "paramsets/catalog/levels.hpp"

namespace amca {

void refuse_value(const std::string& text, const std::string& must_be) {
  po::error_with_option_name error("%canonical_option% must be " + must_be + ", not '%value%'");
  error.set_substitute("value", text);
  throw po::error_with_option_name(error);
}

void validate(boost::any& stored, const std::vector<std::string>& words, Level* /*type*/,
              int /*overload*/) {
  const auto parse = [](const std::string& text) {
    const std::optional<int> number = parse_level(text);
    return number ? std::optional(Level{*number}) : std::nullopt;
  };
  store_parsed(stored, words, parse, "1 to 9, or a name from user-basic to dev-all");
}

void validate(boost::any& stored, const std::vector<std::string>& words, LogLevel* /*type*/,
              int /*overload*/) {
  store_parsed(stored, words, parse_log_level, "a log level: error, warn, info or debug");
}

void validate(boost::any& stored, const std::vector<std::string>& words, Shell* /*type*/,
              int /*overload*/) {
  store_parsed(stored, words, parse_shell, "sh, csh or fish");
}

}  // namespace amca

namespace boost::filesystem {

void validate(boost::any& stored, const std::vector<std::string>& words, path* /*type*/,
              int /*overload*/) {
  amca::store_parsed(
      stored, words, [](const std::string& text) { return std::optional<path>(text); }, "a path");
}

}  // namespace boost::filesystem
