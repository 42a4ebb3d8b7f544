#include "paramsets/sets/section.hpp"

#include "paramsets/text/text.hpp"

namespace amca {

bool Section::applies_to(const Version& installed) const {
  if (comparison.empty()) {
    return true;
  }
  if (!installed.is_known()) {
    return false;
  }
  const Version cut{installed.major, numbers > 1 ? installed.minor : 0,
                    numbers > 2 ? installed.patch : 0};
  return cut == version ? comparison.ends_with('=')
                        : comparison.starts_with(cut < version ? '<' : '>');
}

std::optional<Section> parse_section(std::string_view heading) {
  const std::string text = lower(join(split(heading, " \t"), ""));
  if (text == "all") {
    return Section{};
  }
  constexpr std::string_view subject = "ompi";
  const std::size_t number = text.find_first_of("0123456789");
  if (!text.starts_with(subject) || number == std::string::npos) {
    return std::nullopt;
  }
  const std::string digits = text.substr(number);
  Section section{text.substr(subject.size(), number - subject.size()), parse_version(digits),
                  split(digits, ".").size()};
  if (!has_word("< <= = == >= >", section.comparison) ||
      !(section.version.text() + ".").starts_with(digits + ".")) {
    return std::nullopt;
  }
  return section;
}

}  // namespace amca
