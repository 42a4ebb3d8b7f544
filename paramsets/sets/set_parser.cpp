#include "paramsets/sets/set_parser.hpp"

#include <algorithm>
#include <utility>

#include "paramsets/sets/section_choice.hpp"
#include "paramsets/sets/shell_lines.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr auto npos = std::string_view::npos;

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

// A record's values are all literal, and the first release did not quote them to say so.
bool is_record(std::string_view text) {
  const std::size_t command = text.find("# command: ");
  const std::size_t end = text.find('\n', command);
  return end != npos && text.substr(end).starts_with("\n# launcher: ");
}

// Reads the statements of one file, a line at a time.
class Parser {
 public:
  Parser(std::string_view text, const Origin& file, const Version& version, const Caller& caller)
      : cursor_(text, file),
        shell_lines_(cursor_, caller),
        version_(version),
        caller_(caller),
        read_by_ompi_(is_ompi_file(file.source)),
        may_be_from_script_(!read_by_ompi_ && !file.is_record) {}

  ParsedSet parse() && {
    while (cursor_.next_line()) {
      parse_line();
      if (cursor_.diagnostics.size() >= limits::syntax_errors) {
        cursor_.report(Severity::error, "too many errors; the rest of the file was not read");
        break;
      }
    }
    if (open_comment_line_ > 0) {
      cursor_.origin.line = open_comment_line_;
      cursor_.report(Severity::error, "this /* comment is never closed", open_comment_column_);
    }
    return {std::move(directives_), std::move(cursor_.diagnostics)};
  }

 private:
  void parse_line() {
    try {
      while (skip_to_statement()) {
        parse_statement();
      }
    } catch (const SyntaxError& error) {
      cursor_.report(Severity::error, error.message, cursor_.column_of(error.at));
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
      open_comment_line_ = cursor_.origin.line;
      open_comment_column_ = cursor_.column_of(rest_);
      rest_.remove_prefix(2);
    }
  }

  void parse_statement() {
    const std::string_view start = rest_;
    conditions_line_ = rest_.starts_with('[') ? conditions_line_ : 0;
    try {
      if (rest_.starts_with('[')) {
        parse_heading();
      } else if (rest_.starts_with('-')) {
        parse_option();
      } else if ((!read_by_ompi_ && starts_export(rest_)) ||
                 (may_be_from_script_ && starts_shell_assignment(rest_))) {
        shell_lines_.parse(target(), active_);
      } else {
        parse_assignment();
      }
    } catch (const BadDirective& error) {
      throw SyntaxError{error.what(), start};
    }
    // One line can hold any number of options, so the count of lines does not bound this.
    if (directives_.settings.size() + directives_.sets.size() > limits::settings) {
      directives_ = {};
      active_ = false;
      throw SyntaxError{"more than " + std::to_string(limits::settings) + " settings", start};
    }
  }

  void parse_heading() {
    // What follows a heading that cannot be read must not be taken for the previous section's.
    active_ = false;
    const Section section = take_heading(cursor_);
    const bool has_conditions = !section.versions.empty() || !section.variables.empty();
    if (has_conditions && conditions_line_ > 0 && cursor_.origin.line <= conditions_line_ + 1) {
      cursor_.report(Severity::warning,
                     "this heading ends the one just before it; to need both, write them as one, "
                     "like [ompi>=5, env NAME=PATTERN]");
    }
    conditions_line_ = has_conditions ? cursor_.origin.line : 0;
    active_ = choose_section(section, version_, caller_, cursor_);
  }

  void parse_option() {
    const std::string_view start = rest_;
    const std::string_view word = cursor_.take_name();
    if (word == "--warn") {
      parse_warning(start);
      return;
    }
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
      if (!cursor_.at_operand()) {
        throw SyntaxError{std::string(word) + " needs " + std::string(option->operands()), start};
      }
      rest_ = trim_left(rest_);
      const bool variable = option->action >= SettingOption::Action::variable;
      arguments.push_back(variable ? take_variable() : take_word());
    }
    add_option(target(), *option, arguments, cursor_.origin);
    // Options pasted from a job script bring their line continuations.
    if (cursor_.at_continuation()) {
      rest_ = {};
    }
  }

  // With this, a section can say why it applies nothing.
  void parse_warning(std::string_view start) {
    if (!cursor_.at_operand()) {
      throw SyntaxError{"--warn needs a message in quotes", start};
    }
    rest_ = trim_left(rest_);
    if (const std::string message = take_word(); active_) {
      cursor_.report(Severity::warning, printable(message));
    }
  }

  void parse_assignment() {
    const std::string_view start = rest_;
    std::string_view name = cursor_.take_name();
    if (name.empty()) {
      refuse_curly_quote(start);
      const bool dash = start.starts_with("\u2013") || start.starts_with("\u2014");
      throw SyntaxError{dash ? "typographic dash; write - or -- instead"
                             : "expected NAME = VALUE, not " + quote(trim(start)),
                        start};
    }
    if (name.ends_with('-') && rest_.starts_with('=')) {
      name.remove_suffix(1);
      rest_ = start.substr(name.size());
    }
    rest_ = trim_left(rest_);
    const bool removes = rest_.starts_with("-=") && !read_by_ompi_;
    if (!removes && !rest_.starts_with('=')) {
      throw SyntaxError{"expected '=' after " + quote(name), rest_};
    }
    rest_.remove_prefix(removes ? 2 : 1);
    Setting setting{Kind::parameter, std::nullopt, std::string(name), take_rest(), cursor_.origin};
    add_setting(target(), removes ? as_removal(std::move(setting)) : std::move(setting));
  }

  // The value of `name = value`. Quotes are dropped only where one pair encloses all of it.
  std::string take_rest() {
    const std::string_view raw = std::exchange(rest_, {});
    const std::string_view value = trim(raw);
    refuse_curly_quote(value);
    if (!starts_quoted(value)) {
      return literal(without_comment(raw));
    }
    const std::size_t close = value.find(value.front(), 1);
    if (close == npos) {
      throw SyntaxError{"this quote is never closed", value};
    }
    const std::string_view after = value.substr(close + 1);
    return after.empty() || starts_comment(after) ? literal(value.substr(1, close - 1), value[0])
                                                  : literal(without_comment(value));
  }

  // One operand. A quote is special only at its start, and closes only before a blank.
  std::string take_word() {
    refuse_curly_quote(rest_);
    const bool quoted = starts_quoted(rest_);
    const auto ends_word = [&](std::size_t at) {
      return at == rest_.size() || blank_length(rest_.substr(at)) > 0;
    };
    std::size_t end = quoted ? 2 : 0;
    while (end <= rest_.size() && !(ends_word(end) && (!quoted || rest_[end - 1] == rest_[0]))) {
      ++end;
    }
    if (end > rest_.size()) {
      throw SyntaxError{"this quote is never closed", rest_};
    }
    const std::string_view word = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return quoted ? literal(word.substr(1, end - 2), word[0]) : literal(word);
  }

  // Takes `text` as it is, but not in silence where its writer may have had a shell in mind.
  std::string literal(std::string_view text, std::optional<char> quote_mark = std::nullopt) {
    if (may_be_from_script_ && quote_mark != '\'') {
      if (!quote_mark && text.ends_with('\\')) {
        throw SyntaxError{
            "a backslash does not continue this value; write it on one line, or in quotes",
            text.substr(text.size() - 1)};
      }
      warn_of_unexpanded_variable(text, cursor_);
    }
    return std::string(text);
  }

  // NAME, NAME=VALUE or, as Open MPI 4.1 allows, NAME = VALUE.
  std::string take_variable() {
    if (starts_quoted(rest_)) {
      return take_word();
    }
    const std::string name(cursor_.take_name());
    if (!cursor_.at_equals()) {
      return name + take_word();
    }
    const bool spaced = blank_length(rest_) > 0;
    rest_ = trim_left(rest_).substr(1);
    if (spaced && cursor_.at_operand()) {
      rest_ = trim_left(rest_);
    }
    return name + "=" + take_word();
  }

  // Sections that do not apply are read for their errors only.
  Directives& target() { return active_ ? directives_ : skipped_ = {}; }

  SetCursor cursor_;
  std::string_view& rest_ = cursor_.rest;
  ShellLines shell_lines_;
  const Version& version_;
  const Caller& caller_;
  bool read_by_ompi_;  // Open MPI's own files know neither a shell's lines nor '-='
  bool may_be_from_script_;
  Directives directives_;
  Directives skipped_;
  bool active_ = true;
  int conditions_line_ = 0;  // of the last statement, if that was a heading with conditions
  int open_comment_line_ = 0;
  int open_comment_column_ = 0;
};

}  // namespace

ParsedSet parse_set(std::string_view text, const Origin& file, const Version& version,
                    const Caller& caller) {
  const auto count = [&](char c) { return static_cast<std::size_t>(std::ranges::count(text, c)); };
  if (text.size() > limits::file_lines && std::max(count('\n'), count('\r')) > limits::file_lines) {
    return {
        {},
        {{Severity::error, "more than " + std::to_string(limits::file_lines) + " lines", file}}};
  }
  Origin origin = file;
  origin.is_record = is_record(text);
  return Parser(text, origin, version, caller).parse();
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
