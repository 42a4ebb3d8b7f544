#include "paramsets/set_parser.hpp"

#include <algorithm>
#include <utility>

#include "paramsets/limits.hpp"
#include "paramsets/section.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

constexpr auto npos = std::string_view::npos;

struct SyntaxError {
  std::string message;
  std::string_view at;  // the rest of the line, from the fault on
};

bool starts_quoted(std::string_view text) {
  return text.starts_with('"') || text.starts_with('\'');
}

// A trailing comment needs a blank before it. "//" and "/*" also need one after them, since they
// start paths and patterns too.
bool starts_comment(std::string_view text) {
  const std::string_view mark = blank_length(text) > 0 ? trim_left(text) : "";
  return mark.starts_with('#') || mark.starts_with("// ") ||
         (mark.starts_with("/* ") && trim_right(mark).ends_with("*/"));
}

std::string_view without_comment(std::string_view text) {
  text = trim_right(text);
  for (auto mark = text.find_first_of("#/"); mark != npos;
       mark = text.find_first_of("#/", mark + 1)) {
    const std::size_t blank = trim_right(text.substr(0, mark)).size();
    if (starts_comment(text.substr(blank))) {
      return trim(text.substr(0, blank));
    }
  }
  return trim_left(text);
}

// Editors and web pages curl quotes, and nobody means those as part of a value.
void refuse_curly_quote(std::string_view text) {
  constexpr std::string_view punctuation = "\xE2\x80";
  if (text.starts_with(punctuation) &&
      has_word("\u201C \u201D \u2018 \u2019 \u201E", text.substr(0, 3))) {
    throw SyntaxError{"typographic quote; write \" or ' instead", text};
  }
}

// Reads the statements of one file, a line at a time. `rest_` is what is left of the line.
class Parser {
 public:
  Parser(Origin file, const Version& version) : origin_(std::move(file)), version_(version) {}

  ParsedSet parse(std::string_view text) && {
    constexpr std::size_t usual_settings = 8;
    const std::vector<std::string_view> lines = split_lines(text);
    result_.directives.settings.reserve(std::min(lines.size(), usual_settings));
    for (const std::string_view line : lines) {
      ++origin_.line;
      parse_line(line);
      if (result_.diagnostics.size() >= limits::syntax_errors) {
        report("too many errors; the rest of the file was not read");
        break;
      }
    }
    if (open_comment_line_ > 0) {
      origin_.line = open_comment_line_;
      report("this /* comment is never closed", open_comment_column_);
    }
    return std::move(result_);
  }

 private:
  void parse_line(std::string_view line) {
    line_ = rest_ = line;
    try {
      while (skip_to_statement()) {
        parse_statement();
      }
    } catch (const SyntaxError& error) {
      report(error.message, column_of(error.at));
    }
  }

  bool skip_to_statement() {
    for (;;) {
      if (open_comment_line_ > 0) {
        const std::size_t close = rest_.find("*/");
        if (close == npos) {
          return false;
        }
        rest_.remove_prefix(close + 2);
        open_comment_line_ = 0;
      }
      rest_ = trim_left(rest_);
      if (!rest_.starts_with("/*")) {
        return !rest_.empty() && !rest_.starts_with('#') && !rest_.starts_with("//");
      }
      open_comment_line_ = origin_.line;
      open_comment_column_ = column_of(rest_);
      rest_.remove_prefix(2);
    }
  }

  void parse_statement() {
    const std::string_view start = rest_;
    try {
      if (rest_.starts_with('[')) {
        parse_heading();
      } else if (rest_.starts_with('-')) {
        parse_option();
      } else if (const std::string_view name = take_name(); name == "export" && !at_equals()) {
        parse_export();
      } else {
        parse_assignment(name, start);
      }
    } catch (const BadDirective& error) {
      throw SyntaxError{error.what(), start};
    }
    // One line can hold any number of options, so the count of lines does not bound this.
    if (result_.directives.settings.size() + result_.directives.sets.size() > limits::settings) {
      result_.directives = {};
      active_ = false;
      throw SyntaxError{"more than " + std::to_string(limits::settings) + " settings", start};
    }
  }

  void parse_heading() {
    const std::size_t close = rest_.find(']');
    const auto section = close == npos ? std::nullopt : parse_section(rest_.substr(1, close - 1));
    if (!section) {
      throw SyntaxError{"unknown section " + quote(without_comment(rest_)) +
                            "; sections look like [ompi>=5], [ompi<5], [ompi=4.1] and [all]",
                        rest_};
    }
    if (!section->comparison.empty() && version_.parts.empty()) {
      result_.diagnostics.push_back(
          {Severity::warning, "section skipped: the version of Open MPI is not known", origin_});
    }
    active_ = section->applies_to(version_);
    rest_.remove_prefix(close + 1);
  }

  void parse_option() {
    const std::string_view start = rest_;
    const std::string_view word = take_name();
    const SettingOption* option = find_setting_option(word.substr(word.starts_with("--") ? 2 : 1));
    if (option == nullptr) {
      throw SyntaxError{"unknown option " + quote(word) + "; a set takes --mca, -x, -am and --tune",
                        start};
    }
    if (rest_.starts_with('=')) {
      rest_.remove_prefix(1);
    }
    std::vector<std::string> arguments;
    while (arguments.size() < option->arity()) {
      if (!at_operand()) {
        throw SyntaxError{std::string(word) + " needs " + std::string(option->operands()), start};
      }
      rest_ = trim_left(rest_);
      const bool variable = option->action >= SettingOption::Action::variable;
      arguments.push_back(variable ? take_variable() : take_word());
    }
    add_option(target(), *option, arguments, origin_);
    // Options pasted from a job script bring their line continuations.
    if (trim(rest_) == "\\") {
      rest_ = {};
    }
  }

  void parse_export() {
    if (!at_operand()) {
      throw SyntaxError{"export needs NAME or NAME=VALUE", rest_};
    }
    // As in a shell, a ';' outside quotes ends the statement.
    for (bool first = true; at_operand() && !trim_left(rest_).starts_with(';'); first = false) {
      const std::string_view start = rest_ = trim_left(rest_);
      Setting setting = parse_variable(take_variable(";"), origin_);
      if (!first && setting.kind == Kind::forwarded) {
        throw SyntaxError{"expected NAME=VALUE; a value with blanks needs quotes", start};
      }
      add_setting(target(), std::move(setting));
    }
    rest_ = trim_left(rest_);
    rest_.remove_prefix(rest_.starts_with(';') ? 1 : 0);
  }

  void parse_assignment(std::string_view name, std::string_view start) {
    if (name.empty()) {
      refuse_curly_quote(start);
      const bool dash = start.starts_with("\u2013") || start.starts_with("\u2014");
      throw SyntaxError{dash ? "typographic dash; write - or -- instead"
                             : "expected NAME = VALUE, not " + quote(trim(start)),
                        start};
    }
    if (!at_equals()) {
      throw SyntaxError{"expected '=' after " + quote(name), trim_left(rest_)};
    }
    rest_ = trim_left(rest_).substr(1);
    add_setting(target(), {Kind::parameter, std::nullopt, std::string(name), take_rest(), origin_});
  }

  // The value of `name = value`. Quotes are dropped only where one pair encloses all of it.
  std::string take_rest() {
    const std::string_view raw = std::exchange(rest_, {});
    const std::string_view value = trim(raw);
    refuse_curly_quote(value);
    if (!starts_quoted(value)) {
      return std::string(without_comment(raw));
    }
    const std::size_t close = value.find(value.front(), 1);
    if (close == npos) {
      throw SyntaxError{"this quote is never closed", value};
    }
    const std::string_view after = value.substr(close + 1);
    return std::string(after.empty() || starts_comment(after) ? value.substr(1, close - 1)
                                                              : without_comment(value));
  }

  // One operand. A quote is special only at its start, and closes only before a blank or one of
  // `stops`.
  std::string take_word(std::string_view stops = {}) {
    refuse_curly_quote(rest_);
    const bool quoted = starts_quoted(rest_);
    const auto ends_word = [&](std::size_t at) {
      return at == rest_.size() || blank_length(rest_.substr(at)) > 0 ||
             stops.find(rest_[at]) != npos;
    };
    std::size_t end = quoted ? 2 : 0;
    while (end <= rest_.size() && !(ends_word(end) && (!quoted || rest_[end - 1] == rest_[0]))) {
      ++end;
    }
    if (end > rest_.size()) {
      throw SyntaxError{"this quote is never closed", rest_};
    }
    const std::string_view word = quoted ? rest_.substr(1, end - 2) : rest_.substr(0, end);
    rest_.remove_prefix(end);
    return std::string(word);
  }

  // NAME, NAME=VALUE or, as Open MPI 4.1 allows, NAME = VALUE.
  std::string take_variable(std::string_view stops = {}) {
    if (starts_quoted(rest_)) {
      return take_word(stops);
    }
    const std::string name(take_name());
    if (!at_equals()) {
      return name + take_word(stops);
    }
    const bool spaced = blank_length(rest_) > 0;
    rest_ = trim_left(rest_).substr(1);
    if (spaced && at_operand()) {
      rest_ = trim_left(rest_);
    }
    return name + "=" + take_word(stops);
  }

  std::string_view take_name() {
    const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, is_name_character));
    rest_.remove_prefix(name.size());
    return name;
  }

  [[nodiscard]] bool at_equals() const { return trim_left(rest_).starts_with('='); }

  // The next setting option is no operand: `--mca a --mca b 1` lacks a value.
  [[nodiscard]] bool at_operand() const {
    const std::string_view next = trim_left(rest_);
    return !next.empty() && !starts_comment(rest_) && !next.starts_with("--mca ") &&
           !next.starts_with("-mca ") && !next.starts_with("-x ");
  }

  // Sections for other versions are read for their errors only.
  Directives& target() { return active_ ? result_.directives : skipped_ = {}; }

  [[nodiscard]] int column_of(std::string_view at) const {
    return static_cast<int>(at.data() - line_.data()) + 1;
  }

  void report(std::string message, int column = 0) {
    result_.diagnostics.push_back({Severity::error, std::move(message), origin_, "", "", column});
  }

  Origin origin_;
  const Version& version_;
  ParsedSet result_;
  Directives skipped_;
  std::string_view line_;
  std::string_view rest_;
  bool active_ = true;
  int open_comment_line_ = 0;
  int open_comment_column_ = 0;
};

}  // namespace

ParsedSet parse_set(std::string_view text, const Origin& file, const Version& version) {
  const auto count = [&](char c) { return static_cast<std::size_t>(std::ranges::count(text, c)); };
  if (text.size() > limits::file_lines && std::max(count('\n'), count('\r')) > limits::file_lines) {
    return {
        {},
        {{Severity::error, "more than " + std::to_string(limits::file_lines) + " lines", file}}};
  }
  return Parser(file, version).parse(text);
}

std::string set_description(std::string_view text) {
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    if (!line.starts_with('#') && !line.starts_with("//") && !line.starts_with("/*")) {
      continue;
    }
    const std::size_t start = line.find_first_not_of("#/*-= \t");
    if (start != npos) {
      return std::string(trim(line.substr(start, line.find("*/", start) - start)));
    }
  }
  return {};
}

}  // namespace amca
