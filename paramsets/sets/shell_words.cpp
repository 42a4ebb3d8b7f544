#include "paramsets/sets/shell_words.hpp"

#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Batch systems set these only inside a job.
bool is_job_variable(std::string_view name) {
  return has_word("SLURM SLURMD PBS LSB SGE FLUX", name.substr(0, name.find('_'))) ||
         has_word("NSLOTS NHOSTS NCPUS JOB_ID", name);
}

bool starts_with_one_of(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != std::string_view::npos;
}

std::string_view leading_variable_name(std::string_view text) {
  constexpr std::string_view letters_then_digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789";
  const bool is_number = starts_with_one_of(text, "0123456789");
  return text.substr(0, is_number ? 0 : text.find_first_not_of(letters_then_digits));
}

[[noreturn]] void refuse_command(std::string_view at) {
  throw SyntaxError{
      "a set runs no command and does no arithmetic; put the result in a variable before amca "
      "starts, or keep the text in single quotes",
      at};
}

}  // namespace

ShellWord ShellWords::take(Expansion expansion, std::string_view for_variable) {
  for_variable_ = for_variable;
  ShellWord word;
  const std::string_view& rest = cursor_.rest;
  refuse_curly_quote(rest);
  while (!rest.empty() && blank_length(rest) == 0 && !rest.starts_with(';')) {
    if (starts_with_one_of(rest, "|&<>()")) {
      throw SyntaxError{"a value with " + quote(rest.substr(0, 1)) + " needs quotes", rest};
    }
    // Open MPI expands "~/" in a parameter by itself, but a plain variable would keep it.
    if (rest.starts_with('~') && (word.text.empty() || word.text.ends_with(':')) &&
        !project_of_variable(for_variable)) {
      cursor_.report(Severity::warning, "'~' is not expanded; write $HOME, or put it in quotes",
                     cursor_.column_of(rest));
    }
    take_piece(word, {expansion});
  }
  return word;
}

void ShellWords::take_piece(ShellWord& word, const Place& place) {
  std::string_view& rest = cursor_.rest;
  const char first = rest.front();
  if (first == '\\') {
    take_escape(word, place);
  } else if (first == '$' && place.expansion != Expansion::off) {
    take_variable(word, place);
  } else if (first == '`' || rest.starts_with("$(")) {
    refuse_command(rest);
  } else if (first == '"') {
    rest.remove_prefix(1);
    take_up_to('"', word, {place.expansion, true, place.open_braces});
  } else if (first == '\'' && !place.in_double_quotes) {
    const std::size_t close = rest.find('\'', 1);
    if (close == std::string_view::npos) {
      throw SyntaxError{"this quote is never closed", rest};
    }
    word.text += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
  } else {
    if (first == '$') {
      warn_of_unexpanded_variable(rest.substr(0, rest.find('$', 1)), cursor_);
    }
    word.text += first;
    rest.remove_prefix(1);
  }
}

void ShellWords::take_up_to(char close, ShellWord& word, const Place& place) {
  const std::string_view opening(cursor_.rest.data() - 1, 1);
  while (!cursor_.rest.starts_with(close)) {
    if (cursor_.rest.empty()) {
      throw SyntaxError{close == '"' ? "this quote is never closed" : "this ${ is never closed",
                        opening};
    }
    take_piece(word, place);
  }
  cursor_.rest.remove_prefix(1);
}

void ShellWords::take_escape(ShellWord& word, const Place& place) {
  if (cursor_.at_continuation()) {
    cursor_.next_line();
    return;
  }
  std::string_view& rest = cursor_.rest;
  if (!place.in_double_quotes || starts_with_one_of(rest.substr(1), "$`\"\\")) {
    rest.remove_prefix(1);
  }
  word.text += rest.front();
  rest.remove_prefix(1);
}

void ShellWords::take_variable(ShellWord& word, const Place& place) {
  std::string_view& rest = cursor_.rest;
  const std::string_view start = rest;
  if (rest.starts_with("$(")) {
    refuse_command(start);
  }
  const bool braced = rest.starts_with("${");
  rest.remove_prefix(braced ? 2 : 1);
  const std::string_view name = leading_variable_name(rest);
  rest.remove_prefix(name.size());
  const bool is_special = starts_with_one_of(rest, "0123456789$@*#?!-[") ||
                          (!place.in_double_quotes && starts_with_one_of(rest, "'\""));
  if (name.empty() && !braced && !is_special) {
    word.text += '$';
    return;
  }
  const bool has_default = braced && rest.starts_with(":-");
  if (name.empty() || (braced && !has_default && !rest.starts_with('}'))) {
    throw SyntaxError{"only $NAME, ${NAME} and ${NAME:-default} are expanded", start};
  }
  rest.remove_prefix(has_default ? 2 : std::size_t{braced});

  const bool expands = place.expansion == Expansion::on;
  std::optional<ShellWord> value = expands ? find(name) : ShellWord();
  if (has_default) {
    if (place.open_braces == limits::nested_defaults) {
      throw SyntaxError{"more than " + std::to_string(place.open_braces) + " nested defaults",
                        start};
    }
    const bool needed = expands && (!value || (value->is_known && value->text.empty()));
    ShellWord fallback;
    take_up_to('}', fallback,
               {needed ? Expansion::on : Expansion::syntax_only, place.in_double_quotes,
                place.open_braces + 1});
    value = needed ? fallback : value;
  }
  if (!value) {
    report_unset(name, cursor_.column_of(start));
    word.is_known = false;
    return;
  }
  expanded_bytes_ += value->text.size();
  if (expanded_bytes_ > limits::file_bytes && !value->text.empty()) {
    throw SyntaxError{
        "this file's variables expand to over " + std::to_string(limits::file_bytes) + " bytes",
        start};
  }
  word.text += value->text;
  word.is_private |= value->is_private;
  word.is_known &= value->is_known;
  word.extends_callers_value |= name == for_variable_ && value->is_private;
}

std::optional<ShellWord> ShellWords::find(std::string_view name) const {
  if (const auto assigned = assigned_.find(name); assigned != assigned_.end()) {
    return assigned->second;
  }
  const auto inherited = caller_.find_variable(name);
  return inherited ? std::optional(ShellWord{std::string(*inherited), true}) : std::nullopt;
}

void ShellWords::report_unset(std::string_view name, int column) {
  const std::string shown = printable(name.substr(0, limits::name_bytes));
  const std::string cure = "set it, or give a default: ${" + shown + ":-VALUE}";
  const bool in_assumed_job = caller_.survey != nullptr && !caller_.survey->assumed.empty();
  if (in_assumed_job || (caller_.only_checks && is_job_variable(name))) {
    cursor_.report(Severity::note,
                   "this value is not checked, since " + quote(name) +
                       " may be set only inside a job; for a launch, " + cure,
                   column);
  } else if (cursor_.diagnostics.size() < limits::syntax_errors) {
    cursor_.report(Severity::error, quote(name) + " is not set; " + cure, column);
  }
}

void warn_of_unexpanded_variable(std::string_view text, SetCursor& cursor) {
  for (auto at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
    const std::string_view from = text.substr(at);
    const std::string_view name =
        leading_variable_name(from.substr(from.starts_with("${") ? 2 : 1));
    if (!name.empty()) {
      cursor.report(Severity::warning,
                    "the variable " + quote(name) +
                        " is not expanded here; use an export line for that, or single quotes to "
                        "keep the text",
                    cursor.column_of(from));
      return;
    }
  }
}

}  // namespace amca
