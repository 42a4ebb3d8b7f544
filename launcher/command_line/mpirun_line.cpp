#include "launcher/command_line/mpirun_line.hpp"

#include <algorithm>
#include <iterator>

#include "launcher/command_line/setting_words.hpp"
#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool gives_sets_or_parameters(const std::string& word) {
  const auto option = parse_option_word(word);
  return option && option->name != "x" && find_setting_option(option->name) != nullptr;
}

// The word after an unknown option may be its argument, and the "program's" words mpirun's.
void warn_if_hiding(const std::string& unknown, const AppContext& context, const Origin& origin,
                    Diagnostics& diagnostics) {
  const auto end = std::ranges::find(context.program, "--");
  const auto hidden = std::find_if(context.program.begin(), end, gives_sets_or_parameters);
  if (hidden != end) {
    diagnostics.push_back({Severity::warning,
                           "amca does not know the option " + quote(unknown) + ", so it takes " +
                               quote(context.program.front()) + " for the program and leaves " +
                               quote(*hidden) + " alone; if that is for amca, put it first",
                           origin});
  }
}

// Reads the options at the start of `words`, and gives the words that are left.
std::span<const std::string> parse_options(std::span<const std::string> words,
                                           const Release& release, const Origin& origin,
                                           MpirunLine& line, std::string& last_unknown) {
  while (!words.empty()) {
    const auto word = parse_option_word(words.front());
    if (!word) {
      break;
    }
    const auto known = find_mpirun_option(word->name, release);
    last_unknown = known || word->attached ? "" : words.front();
    const KnownOption option = known.value_or(KnownOption());
    const SettingOption* setting = find_setting_option(option.name);
    if (setting != nullptr && option.role != Role::variable) {
      const std::size_t first_new = line.directives.settings.size();
      words = words.subspan(take_setting_option(*setting, words, origin, line.directives));
      for (Setting& added : std::span(line.directives.settings).subspan(first_new)) {
        added.context = static_cast<int>(line.contexts.size()) - 1;
      }
      continue;
    }
    const std::size_t arity =
        option.arity - std::min<std::size_t>(option.arity, word->attached ? 1 : 0);
    const auto taken = words.first(std::min(words.size(), 1 + arity));
    MpirunOption kept{{taken.begin(), taken.end()}, option.name, option.role};
    // Only some releases take `--map-by=node`, and all take two words.
    if (word->attached && option.arity > 0) {
      kept.words.front().resize(kept.words.front().find('='));
      kept.words.emplace(kept.words.begin() + 1, *word->attached);
    }
    if (option.needs_two_dashes && !kept.words.front().starts_with("--")) {
      kept.words.front().insert(0, "-");
    }
    line.contexts.back().options.push_back(std::move(kept));
    words = words.subspan(taken.size());
  }
  return words;
}

// With `to_colon`, gives the words from the next ":" on.
std::span<const std::string> parse_context(std::span<const std::string> words, bool to_colon,
                                           const Release& release, const Origin& origin,
                                           MpirunLine& line) {
  AppContext& context = line.contexts.emplace_back();
  std::string unknown;
  words = parse_options(words, release, origin, line, unknown);
  const auto end = to_colon ? std::ranges::find(words, ":") : words.end();
  context.program.assign(words.begin(), end);
  if (!unknown.empty()) {
    warn_if_hiding(unknown, context, origin, line.diagnostics);
  }
  return {end, words.end()};
}

void append_words(const AppContext& context, std::vector<std::string>& words) {
  for (const MpirunOption& option : context.options) {
    std::ranges::copy(option.words, std::back_inserter(words));
  }
  if (std::ranges::find(context.program, ":") != context.program.end()) {
    throw Failure(
        "to give the app file's contexts their variables, amca must pass them on the "
        "command line, where the argument ':' would start a new context; move it into a script");
  }
  std::ranges::copy(context.program, std::back_inserter(words));
}

}  // namespace

std::string MpirunOption::argument() const {
  if (const auto word = parse_option_word(words.front()); word && word->attached) {
    return std::string(*word->attached);
  }
  return words.size() > 1 ? words[1] : "";
}

const MpirunOption* MpirunLine::find(Role role) const {
  const MpirunOption* found = nullptr;
  for (const AppContext& context : contexts) {
    for (const MpirunOption& option : context.options) {
      found = option.role == role ? &option : found;
    }
  }
  return found;
}

std::vector<std::vector<MpirunOption>*> MpirunLine::option_lists() {
  std::vector<std::vector<MpirunOption>*> lists;
  lists.reserve(contexts.size() + 1);
  for (AppContext& context : contexts) {
    lists.push_back(&context.options);
  }
  if (as_typed) {
    lists.push_back(&as_typed->options);
  }
  return lists;
}

int MpirunLine::ranks() const {
  int count = 0;
  for (const AppContext& context : contexts) {
    for (const MpirunOption& option : context.options) {
      count += has_word("n np c", option.name)
                   ? std::clamp(to_int(option.argument()).value_or(0), 0, 1 << 20)
                   : 0;
    }
  }
  return count;
}

void MpirunLine::add_for_job(std::string_view name, const std::string& argument,
                             std::string_view separator) {
  const auto add_to = [&](std::vector<MpirunOption>& options) {
    const auto users = std::ranges::find_if(options, [&](const MpirunOption& option) {
      return option.name == name || option.name == join(split(name, "-"), "");
    });
    if (users == options.end()) {
      options.insert(options.begin(), {{"--" + std::string(name), argument}});
    } else if (!separator.empty()) {
      users->words.back().append(argument.starts_with(separator) ? "" : separator).append(argument);
    }
  };
  add_to(contexts.front().options);
  if (as_typed) {
    add_to(as_typed->options);
  }
}

void MpirunLine::add_to_context(std::size_t context, std::vector<MpirunOption> options) {
  if (!options.empty()) {
    std::ranges::move(contexts[context].options, std::back_inserter(options));
    contexts[context].options = std::move(options);
    as_typed.reset();
  }
}

std::vector<std::string> MpirunLine::words() const {
  std::vector<std::string> words;
  if (as_typed) {
    append_words(*as_typed, words);
    return words;
  }
  for (const AppContext& context : contexts) {
    if (&context != &contexts.front()) {
      words.emplace_back(":");
    }
    append_words(context, words);
  }
  return words;
}

MpirunLine parse_mpirun_line(std::span<const std::string> words, const Release& release,
                             Source source) {
  MpirunLine line;
  for (;; words = words.subspan(1)) {
    words = parse_context(words, true, release, {source, ""}, line);
    if (words.empty()) {
      return line;
    }
  }
}

void parse_app_context(std::span<const std::string> words, const Release& release,
                       const Origin& origin, MpirunLine& line) {
  parse_context(words, false, release, origin, line);
}

}  // namespace amca
