#include "launcher/command_line/options.hpp"

#include <algorithm>
#include <boost/program_options.hpp>
#include <sstream>
#include <variant>

#include "launcher/command_line/setting_words.hpp"
#include "launcher/os/failure.hpp"
#include "paramsets/catalog/levels.hpp"
#include "paramsets/catalog/values.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

namespace po = boost::program_options;

using Switch = bool Options::*;
using Text = std::string Options::*;
using List = std::vector<std::string> Options::*;

struct OwnOption {
  const char* name;
  std::variant<Switch, Text, List> field;
  const char* operand;
  const char* help;
  std::string_view variable{};
};

constexpr auto own_options = std::to_array<OwnOption>({
    {"try", &Options::tries, "NAME=VALUE",
     "a value to try; one name gives alternatives, and different names multiply"},
    {"try-set", &Options::try_sets, "SET", "a set to try, by itself and with each --try"},
    {"metric", &Options::metric, "REGEX",
     "score a run by the first group of this in its output (default: wall time)"},
    {"higher", &Options::higher, "", "the higher score wins"},
    {"seed", &Options::seed, "N", "for the order of the runs (default: random)"},
    {"timeout", &Options::timeout, "TIME", "for one run: 90, 90s, 5m, 2h"},
    {"budget", &Options::budget, "TIME", "for all runs"},
    {"csv", &Options::csv, "FILE", "write every run to this file"},
    {"save", &Options::save, "FILE", "write the winner, if there is one, as a set"},
    {"shell", &Options::shell, "sh|csh|fish", "the shell to write for (default: sh)"},
    {"level", &Options::level, "LEVEL",
     "show levels up to this: 1 to 9, or a name such as tuner-basic"},
    {"max-level", &Options::max_level, "LEVEL", "warn about parameters above this level"},
    {"from", &Options::from, "FILE",
     "use saved output of ompi_info, prte_info or pmix_info; repeatable"},
    {"json", &Options::json, "", "write one JSON document"},
    {"dry-run", &Options::dry_run, "", "print the launch as a shell line, and run nothing"},
    {"record", &Options::record, "FILE", "also write what was applied, as one flat set"},
    {"launcher", &Options::launcher, "PATH",
     "the launcher to stand in for or to inspect (default: mpirun)", "AMCA_LAUNCHER"},
    {"strict", &Options::strict, "", "warnings stop the launch", "AMCA_STRICT"},
    {"no-check", &Options::no_check, "", "do not check names and values", "AMCA_NO_CHECK"},
    {"allow-missing", &Options::allow_missing, "", "a set that is not found is only a warning",
     "AMCA_ALLOW_MISSING"},
    {"translate-env", &Options::translate_env, "",
     "also translate inherited parameters that this release ignores", "AMCA_TRANSLATE_ENV"},
    {"log-level", &Options::log_level, "LEVEL", "error, warn, info or debug", "AMCA_LOG_LEVEL"},
    {"help", &Options::help, "", "show this help"},
    {"version", &Options::version, "", "show amca's version"},
});

const OwnOption* find_own_option(std::string_view name) {
  const auto* found =
      std::ranges::find_if(own_options, [&](const OwnOption& row) { return row.name == name; });
  return found == own_options.end() ? nullptr : found;
}

bool accepts(const Syntax& syntax, std::string_view name) {
  return has_word(syntax.options, name) || has_word("launcher log-level help", name);
}

po::options_description description_of(const Syntax& syntax, Options& options) {
  constexpr unsigned width = 100;
  po::options_description description("Options", width);
  for (const OwnOption& row : own_options) {
    if (!accepts(syntax, row.name)) {
      continue;
    }
    const po::value_semantic* value = std::visit(
        [&](auto field) -> const po::value_semantic* {
          if constexpr (std::is_same_v<decltype(field), Switch>) {
            return po::bool_switch(&(options.*field))->default_value(options.*field, "");
          } else {
            return po::value(&(options.*field))->value_name(row.operand);
          }
        },
        row.field);
    const std::string also = row.variable.empty() ? "" : " [" + std::string(row.variable) + "]";
    description.add_options()(row.name, value, (row.help + also).c_str());
  }
  return description;
}

void store_own_options(const std::vector<std::string>& words, const Syntax& syntax,
                       Options& options) {
  namespace style = po::command_line_style;
  const po::options_description description = description_of(syntax, options);
  try {
    po::variables_map values;
    po::store(po::command_line_parser(words)
                  .options(description)
                  .style(style::unix_style & ~style::allow_guessing)
                  .run(),
              values);
    po::notify(values);
  } catch (const po::error& error) {
    throw Failure(printable(error.what()));
  }
}

// Gives the number of words taken. A bare switch needs no parser, whose first use would cost as
// much as the rest of a launch.
std::size_t take_own_option(const OwnOption& row, const std::string& word,
                            std::span<const std::string> next, std::vector<std::string>& to_parse,
                            Options& options) {
  const bool bare = word.find('=') == std::string::npos;
  if (const Switch* on = std::get_if<Switch>(&row.field); on != nullptr && bare) {
    options.** on = true;
    return 1;
  }
  to_parse.push_back(word);
  if (bare && !next.empty()) {
    to_parse.push_back(next.front());
    return 2;
  }
  return 1;
}

[[noreturn]] void refuse_option(const std::string& word, std::string_view name,
                                const Syntax& syntax) {
  if (find_setting_option(name) != nullptr && syntax.of_sets) {
    throw Failure("this command takes sets without " + quote(word) + ", as in `amca check site`");
  }
  const std::string nearest = suggest(name, split(syntax.options, " "));
  throw Failure("this command has no option " + quote(word) +
                (nearest.empty() ? "; see --help" : "; did you mean '--" + nearest + "'?"));
}

}  // namespace

// Where amca's options end and the launcher's begin depends on both, so the words are sorted here.
Options parse_options(std::span<const std::string> words, const Syntax& syntax) {
  Options options;
  std::vector<std::string> own;
  while (!words.empty() && words.front() != "--") {
    const std::string word = words.front() == "-h" ? "--help" : words.front();
    const auto option = parse_option_word(word);
    const OwnOption* row =
        option && word.starts_with("--") ? find_own_option(option->name) : nullptr;
    const SettingOption* setting = option ? find_setting_option(option->name) : nullptr;
    std::size_t taken = 1;
    if (setting != nullptr && syntax.launches) {
      taken = take_setting_option(*setting, words, {Source::amca_option, ""}, options.directives);
    } else if (option && row != nullptr && accepts(syntax, row->name)) {
      taken = take_own_option(*row, word, words.subspan(1), own, options);
    } else if (syntax.launches) {
      break;
    } else if (option) {
      refuse_option(word, option->name, syntax);
    } else {
      options.rest.push_back(word);
    }
    words = words.subspan(taken);
  }
  options.after_dashes = !words.empty() && words.front() == "--";
  options.rest.insert(options.rest.end(), words.begin() + int{options.after_dashes}, words.end());
  if (!own.empty()) {
    store_own_options(own, syntax, options);
  }
  return options;
}

void apply_environment(Options& options, const Environment& environment, LogLevel usual_level) {
  for (const OwnOption& row : own_options) {
    const std::string value = row.variable.empty() ? "" : environment.get(row.variable);
    if (value.empty()) {
      continue;
    }
    if (const Text* text = std::get_if<Text>(&row.field)) {
      options.** text = (options.**text).empty() ? value : options.**text;
    } else if (const auto on = parse_bool(lower(value))) {
      options.*std::get<Switch>(row.field) |= *on;
    } else {
      throw Failure(std::string(row.variable) + " must be 0 or 1, not " + quote(value));
    }
  }
  const auto level = options.log_level.empty() ? usual_level : parse_log_level(options.log_level);
  if (!level) {
    throw Failure("the log level must be error, warn, info or debug, not " +
                  quote(options.log_level));
  }
  configure_log(*level, environment);
}

std::string launcher_of(const Options& options) {
  return options.launcher.empty() ? "mpirun" : options.launcher;
}

int level_option(std::string_view option, const std::string& text, int usual) {
  const std::optional<int> level = text.empty() ? usual : parse_level(text);
  if (!level) {
    throw Failure(std::string(option) +
                  " must be 1 to 9, or a name from user-basic to dev-all, not " + quote(text));
  }
  return *level;
}

void refuse_operands(const Options& options, std::size_t most) {
  if (options.rest.size() > most) {
    throw Failure("unexpected argument " + quote(options.rest[most]) + "; see --help");
  }
}

std::string nearest_own_option(std::string_view name) {
  std::vector<std::string_view> names;
  std::ranges::transform(own_options, std::back_inserter(names), &OwnOption::name);
  return find_own_option(name) != nullptr ? std::string(name) : suggest(name, names);
}

std::string describe_options(const Syntax& syntax) {
  Options unused;
  std::ostringstream text;
  text << description_of(syntax, unused);
  return text.str();
}

}  // namespace amca
