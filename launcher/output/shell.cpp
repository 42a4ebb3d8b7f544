#include "launcher/output/shell.hpp"

#include <algorithm>

#include "launcher/os/failure.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool is_plain(char c) {
  return is_word_character(c) || std::string_view("-+=:,./@").find(c) != std::string_view::npos;
}

std::string in_single_quotes(char c, Shell shell) {
  if (shell == Shell::fish && (c == '\'' || c == '\\')) {
    return {'\\', c};
  }
  if (c == '\'' || (shell == Shell::csh && c == '!')) {
    return {'\'', '\\', c, '\''};
  }
  return {c};
}

std::string assignment(const std::string& name, const std::optional<std::string>& value,
                       Shell shell) {
  const std::string word = shell_word(value.value_or(""), shell);
  switch (shell) {
    case Shell::csh:
      return value ? "setenv " + name + " " + word : "unsetenv " + name;
    case Shell::fish:
      return value ? "set -gx " + name + " " + word : "set -e " + name;
    default:
      return value ? "export " + name + "=" + word : "unset " + name;
  }
}

}  // namespace

std::optional<Shell> parse_shell(const std::string& name) {
  constexpr std::array<std::string_view, 3> names = {"sh bash dash ksh zsh", "csh tcsh", "fish"};
  const auto* found = std::ranges::find_if(
      names, [&](std::string_view words) { return has_word(words, base_name(name)); });
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Shell>(found - names.begin()));
}

std::string shell_word(std::string_view word, Shell shell) {
  // zsh and csh expand a word that starts with '='.
  if (!word.empty() && word.front() != '=' && std::ranges::all_of(word, is_plain)) {
    return std::string(word);
  }
  std::string text = "'";
  for (const char c : word) {
    text += in_single_quotes(c, shell);
  }
  return text + "'";
}

std::vector<std::string> shell_words(const EnvironmentChanges& changes,
                                     const std::vector<std::string>& argv) {
  std::vector<std::string> words;
  if (!changes.empty()) {
    words.emplace_back("env");
  }
  for (const auto& [name, value] : changes) {
    if (!value) {
      words.push_back("-u " + shell_word(name));
    }
  }
  for (const auto& [name, value] : changes) {
    if (value) {
      words.push_back(shell_word(name) + "=" + (value->empty() ? "" : shell_word(*value)));
    }
  }
  for (const std::string& word : argv) {
    words.push_back(shell_word(word));
  }
  return words;
}

std::string shell_line(const EnvironmentChanges& changes, const std::vector<std::string>& argv) {
  return join(shell_words(changes, argv), " ");
}

// Each command ends in ';', since an unquoted `eval` joins the lines.
std::string shell_script(const EnvironmentChanges& changes, Shell shell) {
  std::string script;
  for (const auto& [name, value] : changes) {
    if (!std::ranges::all_of(name, is_word_character) || to_int(name.substr(0, 1))) {
      throw Failure("a shell cannot set the variable " + quote(name) + "; use `amca exec`");
    }
    if (shell == Shell::csh && value && value->find('\n') != std::string::npos) {
      throw Failure("csh cannot take the line break in " + quote(name) + "; use `amca exec`");
    }
    script += assignment(name, value, shell) + ";\n";
  }
  return script;
}

}  // namespace amca
