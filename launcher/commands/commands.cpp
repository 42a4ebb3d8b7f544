#include "launcher/commands/commands.hpp"

#include <unistd.h>

#include <algorithm>

#include "launcher/os/failure.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr auto subcommands = std::to_array<Subcommand>({
    {"exec", exec_command},
    {"env", env_command},
    {"explain", explain_command},
    {"check", check_command},
    {"list", list_command},
    {"params", params_command},
    {"info", info_command},
    {"diff", diff_command},
    {"verify", nullptr},
    {"compare", nullptr},
    {"tune", nullptr},
});

}  // namespace

const Subcommand* find_subcommand(std::string_view word) {
  const auto* found = std::ranges::find(subcommands, word, &Subcommand::name);
  return found == subcommands.end() ? nullptr : found;
}

void refuse_misplaced_command(const std::string& word) {
  if (word == "help") {
    throw Failure("there is no command 'help'; try `amca --help`");
  }
  if (find_subcommand(word) != nullptr) {
    throw Failure("the command " + quote(word) + " must come first: `amca " + word +
                  " [OPTIONS] ...`");
  }
  std::vector<std::string_view> names;
  std::ranges::transform(subcommands, std::back_inserter(names), &Subcommand::name);
  // A start of a command's name, or that name with more after it, is a mistyped command too.
  const auto alike = std::ranges::find_if(names, [&](std::string_view name) {
    return word.size() > 2 &&
           (name.starts_with(word) || (word.starts_with(name) && word.size() <= name.size() + 2));
  });
  if (const std::string nearest = alike != names.end() ? std::string(*alike) : suggest(word, names);
      !nearest.empty()) {
    throw Failure(quote(word) + " is neither a command nor a launcher; did you mean `amca " +
                  nearest + "`?");
  }
}

int run_program(Action action, int argc, char** argv, int first) {
  const Environment environment(environ);
  if (!environment.get("NO_COLOR").empty()) {
    switch_colour_off();
  }
  try {
    return action(std::vector<std::string>(argv + std::min(argc, first), argv + argc), environment);
  } catch (const Failure& failure) {
    log_message(Severity::error, failure.what());
    return failure.status();
  } catch (const std::bad_alloc&) {
    log_message(Severity::error, "out of memory");
  } catch (const std::exception& error) {
    log_message(Severity::error, error.what());
  }
  return exit_refused;
}

}  // namespace amca
