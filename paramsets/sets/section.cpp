#include "paramsets/sets/section.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "paramsets/sets/directives.hpp"
#include "paramsets/sets/shell_words.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::optional<VersionCondition> parse_version_condition(std::string_view condition) {
  const std::string text = lower(join(split(condition, " \t"), ""));
  constexpr std::string_view subject = "ompi";
  const std::size_t number = text.find_first_of("0123456789");
  if (!text.starts_with(subject) || number == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string digits = text.substr(number);
  VersionCondition parsed{text.substr(subject.size(), number - subject.size()),
                          parse_version(digits), split(digits, ".").size()};
  if (!has_word("< <= = == >= >", parsed.comparison) ||
      !(parsed.version.text() + ".").starts_with(digits + ".")) {
    return std::nullopt;
  }
  return parsed;
}

// Up to the next ',' or ']', except for those of a pattern such as gpu[0-3].
std::string_view take_condition_text(std::string_view& rest) {
  std::size_t end = 0;
  for (int open = 0; end < rest.size() && (open > 0 || (rest[end] != ',' && rest[end] != ']'));
       ++end) {
    open += int{rest[end] == '['} - int{rest[end] == ']'};
  }
  const std::string_view text = trim(rest.substr(0, end));
  rest.remove_prefix(end);
  return text;
}

std::string take_patterns(SetCursor& cursor) {
  std::string_view& rest = cursor.rest;
  const std::string_view start = rest = trim_left(rest);
  refuse_curly_quote(start);
  std::string_view patterns;
  if (starts_quoted(start)) {
    const std::size_t close = start.find(start.front(), 1);
    if (close == std::string_view::npos) {
      throw SyntaxError{"this quote is never closed", start};
    }
    patterns = start.substr(1, close - 1);
    rest = trim_left(start.substr(close + 1));
  } else {
    patterns = take_condition_text(rest);
    // Most likely two conditions that lack their comma.
    if (patterns.find_first_of(" \t") != std::string_view::npos) {
      throw SyntaxError{"a pattern with blanks needs quotes, and conditions a ',' between them",
                        start};
    }
  }
  if (patterns.size() > limits::pattern_bytes) {
    throw SyntaxError{"a pattern is over " + std::to_string(limits::pattern_bytes) + " bytes",
                      start};
  }
  if (!start.starts_with('\'')) {
    warn_of_unexpanded_variable(patterns, cursor);
  }
  return std::string(patterns);
}

// From after the word "env".
VariableCondition take_variable_condition(SetCursor& cursor) {
  std::string_view& rest = cursor.rest;
  const std::string_view start = rest = trim_left(rest);
  VariableCondition condition{std::string(cursor.take_name()), false, ""};
  rest = trim_left(rest);
  condition.negated = rest.starts_with("!=");
  if (!is_valid_name(condition.name) || !(condition.negated || rest.starts_with('='))) {
    throw SyntaxError{"expected NAME=PATTERN or NAME!=PATTERN, with no '$' before the name", start};
  }
  rest.remove_prefix(condition.negated || rest.starts_with("==") ? 2 : 1);
  condition.patterns = take_patterns(cursor);
  return condition;
}

// False if there is no condition at the cursor.
bool take_condition(SetCursor& cursor, Section& section) {
  std::string_view& rest = cursor.rest;
  const std::string_view start = rest = trim_left(rest);
  if (lower(cursor.take_name()) == "env") {
    section.variables.push_back(take_variable_condition(cursor));
    return true;
  }
  rest = start;
  const std::string_view text = take_condition_text(rest);
  const auto version = parse_version_condition(text);
  if (version) {
    section.versions.push_back(*version);
  } else if (!section.variables.empty()) {
    throw SyntaxError{"unknown condition " + quote(text) +
                          "; write a|b for either of two patterns, or put one with a ',' in quotes",
                      start};
  }
  return version || lower(text) == "all";
}

}  // namespace

bool VersionCondition::holds_for(const Version& installed) const {
  const Version cut{installed.major, numbers > 1 ? installed.minor : 0,
                    numbers > 2 ? installed.patch : 0};
  return installed.is_known() &&
         (cut == version ? comparison.ends_with('=')
                         : comparison.starts_with(cut < version ? '<' : '>'));
}

bool VariableCondition::holds_for(std::optional<std::string_view> value) const {
  bool matches = false;
  const std::string text(value.value_or(""));
  // An empty pattern counts too, which split() would drop.
  for (std::size_t start = 0; value && !matches && start <= patterns.size();) {
    const std::size_t end = std::min(patterns.find('|', start), patterns.size());
    matches = fnmatch(patterns.substr(start, end - start).c_str(), text.c_str(), 0) == 0;
    start = end + 1;
  }
  return matches != negated;
}

std::string VariableCondition::text() const {
  return concat({name, negated ? "!=" : "=", patterns});
}

Section take_heading(SetCursor& cursor) {
  std::string_view& rest = cursor.rest;
  const std::string_view start = rest;
  Section section;
  while (rest.data() == start.data() || rest.starts_with(',')) {
    rest.remove_prefix(1);
    if (!take_condition(cursor, section) || !(rest.starts_with(',') || rest.starts_with(']'))) {
      throw SyntaxError{"unknown section " + quote(trim(start)) +
                            "; sections look like [ompi>=5], [env NAME=PATTERN], "
                            "[ompi<5, env NAME=PATTERN] and [all]",
                        start};
    }
  }
  rest.remove_prefix(1);
  return section;
}

}  // namespace amca
