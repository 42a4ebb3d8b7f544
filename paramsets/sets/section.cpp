#include "paramsets/sets/section.hpp"

#include "paramsets/text/text.hpp"

namespace amca {

bool Section::applies_to(const Version& installed) const {
  if (comparison.empty()) {
    return true;
  }
  if (installed.parts.empty()) {
    return false;
  }
  std::vector<int> parts = installed.parts;
  parts.resize(version.parts.size());
  if (parts == version.parts) {
    return comparison.ends_with('=');
  }
  return comparison.starts_with(parts < version.parts ? '<' : '>');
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
  Section section{text.substr(subject.size(), number - subject.size()),
                  parse_version(text.substr(number))};
  if (!has_word("< <= = == >= >", section.comparison) ||
      section.version.text() != text.substr(number)) {
    return std::nullopt;
  }
  return section;
}

}  // namespace amca
