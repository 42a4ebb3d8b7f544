#include "launcher/command_line/option_parser.hpp"

#include <sstream>

#include "launcher/command_line/setting_words.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/catalog/values.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view settings_help = R"(
Settings (also taken from among mpirun's options):
  -am LIST              sets, separated by ':' or ','; the leftmost wins [AMCA_SETS]
  --tune LIST           the same, ranked above -am
  --mca NAME VALUE      one parameter; --omca, --prtemca and --pmixmca fix its project
  -x NAME[=VALUE]       one plain variable for every rank
  --launcher-env NAME=VALUE
                        one plain variable for mpirun itself, unless it is set already
)";

bool switch_in(const Environment& environment, std::string_view variable) {
  const std::string value = environment.get(variable);
  const std::optional<bool> on = value.empty() ? false : parse_bool(lower(value));
  if (!on) {
    throw Failure(std::string(variable) + " must be 0 or 1, not " + quote(value));
  }
  return *on;
}

// A switch that its variable may have turned on already.
po::typed_value<bool>* switch_for(bool& on) { return po::bool_switch(&on)->default_value(on, ""); }

void add_shared_options(po::options_description& description, Operands operands, Options& options) {
  auto add = description.add_options();
  if (operands != Operands::other) {
    add("strict", switch_for(options.strict), "warnings stop the launch [AMCA_STRICT]");
    add("allow-missing", switch_for(options.allow_missing),
        "a set that is not found is only a warning [AMCA_ALLOW_MISSING]");
  }
  if (operands == Operands::launch) {
    add("no-check", switch_for(options.no_check), "do not check names and values [AMCA_NO_CHECK]");
    add("translate-env", switch_for(options.translate_env),
        "also translate inherited parameters that this release ignores [AMCA_TRANSLATE_ENV]");
  }
  add("launcher", po::value(&options.launcher)->value_name("PATH"),
      "the launcher to stand in for or to inspect (default: mpirun) [AMCA_LAUNCHER]");
  add("log-level", po::value<LogLevel>()->value_name("LEVEL")->notifier(set_log_level),
      "error, warn, info or debug [AMCA_LOG_LEVEL]");
  add("help", "show this help");
}

[[noreturn]] void refuse_option(const std::string& word, std::string_view name, Operands operands,
                                const Options& options) {
  if (find_setting_option(name) != nullptr && operands == Operands::sets) {
    throw Failure("this command takes sets without " + quote(word) + ", as in `amca check site`");
  }
  const std::string nearest = suggest(name, options.names);
  throw Failure("this command has no option " + quote(word) +
                (nearest.empty() ? "; see --help" : "; did you mean '--" + nearest + "'?"));
}

// Puts settings and operands into `options`, and gives the words that are for `description`. No
// option parser can do this: mpirun's words have one dash or two, and take up to two arguments.
std::vector<std::string> sort_words(std::span<const std::string> words, Operands operands,
                                    const po::options_description& description, Options& options) {
  std::vector<std::string> own;
  while (!words.empty() && words.front() != "--") {
    const std::string word = words.front() == "-h" ? "--help" : words.front();
    const auto option = parse_option_word(word);
    const po::option_description* known =
        option && word.starts_with("--")
            ? description.find_nothrow(std::string(option->name), false)
            : nullptr;
    const SettingOption* setting = option ? find_setting_option(option->name) : nullptr;
    std::size_t taken = 1;
    if (setting != nullptr && operands == Operands::launch) {
      taken = take_setting_option(*setting, words, {Source::amca_option, ""}, options.directives);
    } else if (option && known != nullptr) {
      own.push_back(word);
      if (!option->attached && known->semantic()->min_tokens() > 0 && words.size() > 1) {
        own.push_back(words[taken++]);
      }
    } else if (operands == Operands::launch) {
      break;
    } else if (option) {
      refuse_option(word, option->name, operands, options);
    } else {
      options.rest.push_back(word);
    }
    words = words.subspan(taken);
  }
  options.after_dashes = !words.empty() && words.front() == "--";
  options.rest.insert(options.rest.end(), words.begin() + int{options.after_dashes}, words.end());
  return own;
}

po::variables_map store_values(const std::vector<std::string>& words,
                               const po::options_description& description) {
  namespace style = po::command_line_style;
  try {
    po::variables_map values;
    po::store(po::command_line_parser(words)
                  .options(description)
                  .style(style::unix_style & ~style::allow_guessing)
                  .run(),
              values);
    po::notify(values);
    return values;
  } catch (const po::error& error) {
    throw Failure(printable(error.what()));
  }
}

}  // namespace

std::optional<Options> parse_options(std::span<const std::string> words, const Syntax& syntax,
                                     const po::options_description& own,
                                     const Environment& environment) {
  constexpr unsigned width = 100;
  Options options = options_from(environment, syntax.usual_log_level);
  po::options_description description("Options", width);
  for (const auto& option : own.options()) {
    description.add(option);
  }
  add_shared_options(description, syntax.operands, options);
  for (const auto& option : description.options()) {
    options.names.push_back(option->long_name());
  }
  const std::vector<std::string> own_words =
      sort_words(words, syntax.operands, description, options);
  if (store_values(own_words, description).count("help") == 0) {
    return options;
  }
  std::ostringstream help;
  help << syntax.help << (syntax.operands == Operands::launch ? settings_help : "") << '\n'
       << description;
  print(help.str());
  return std::nullopt;
}

Options options_from(const Environment& environment, LogLevel usual_log_level) {
  const std::string name = environment.get("AMCA_LOG_LEVEL");
  const std::optional<LogLevel> level = name.empty() ? usual_log_level : parse_log_level(name);
  if (!level) {
    throw Failure("AMCA_LOG_LEVEL must be a log level: error, warn, info or debug, not " +
                  quote(name));
  }
  set_log_level(*level);
  return {.launcher = environment.get("AMCA_LAUNCHER"),
          .strict = switch_in(environment, "AMCA_STRICT"),
          .no_check = switch_in(environment, "AMCA_NO_CHECK"),
          .allow_missing = switch_in(environment, "AMCA_ALLOW_MISSING"),
          .translate_env = switch_in(environment, "AMCA_TRANSLATE_ENV")};
}

void add_json_option(po::options_description& options, bool& json) {
  options.add_options()("json", po::bool_switch(&json), "write one JSON document");
}

void add_level_option(po::options_description& options, const char* name, const char* other_name,
                      Level& level, const char* help) {
  options.add_options()(name, po::value(&level)->value_name("LEVEL"), help);
  options.add_options()(other_name, po::value(&level)->value_name("LEVEL"), "the same");
}

void add_from_option(po::options_description& options, std::vector<fs::path>& files) {
  options.add_options()("from", po::value(&files)->value_name("FILE"),
                        "use saved output of ompi_info, prte_info or pmix_info; repeatable");
}

void refuse_operands(const Options& options, std::size_t most) {
  if (options.rest.size() > most) {
    throw Failure("unexpected argument " + quote(options.rest[most]) + "; see --help");
  }
}

}  // namespace amca
