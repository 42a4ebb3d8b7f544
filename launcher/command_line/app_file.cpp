#include "launcher/command_line/app_file.hpp"

#include <algorithm>
#include <utility>

#include "launcher/os/failure.hpp"
#include "launcher/os/privacy.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// As the launchers read it: no quoting, and comments after a program only in Open MPI 4.
std::vector<std::string> words_of(std::string_view text, const Traits& traits) {
  if (traits.app_file_has_end_comments || trim(text).starts_with('#')) {
    text = text.substr(0, std::min(text.find('#'), text.find("//")));
  }
  const std::vector<std::string_view> words = split(trim(text), " ");
  return {words.begin(), words.end()};
}

// Open MPI 4 ignores these beside an app file. Moved into a context, they would change the job.
bool is_ignored_beside_app_file(const MpirunOption& option) {
  return option.role == Role::context || option.role == Role::hosts ||
         (option.role == Role::hostfile && option.name != "default-hostfile");
}

bool sets_a_variable(const AppContext& context) {
  return std::ranges::any_of(context.options, [](const MpirunOption& option) {
    return option.role == Role::variable && option.argument().find('=') != std::string::npos;
  });
}

}  // namespace

void read_app_file(MpirunLine& line, const Release& release) {
  const Traits& traits = traits_of(release);
  const MpirunOption* option = line.find(Role::app_file);
  // Open MPI 4 ignores a program beside an app file. Open MPI 5 takes it as the first context.
  const bool has_program = !traits.app_file_hides_options && !line.contexts.front().program.empty();
  if (option == nullptr || line.contexts.size() > 1 || has_program) {
    return;
  }
  const std::string path = option->argument();
  std::string text;
  try {
    text = read_text_file(path);
  } catch (const FileError& error) {
    throw Failure("cannot read the app file " + quote(path) + ": " + error.what());
  }

  AppContext typed = std::move(line.contexts.front());
  line.contexts.clear();
  const Directives typed_directives = line.directives;
  Origin origin{Source::launcher_option, path};
  for (const std::string_view text_line : split_lines(text)) {
    ++origin.line;
    if (const auto words = words_of(text_line, traits); !words.empty()) {
      parse_app_context(words, release, origin, line);
    }
  }
  if (line.contexts.empty()) {
    throw Failure("the app file " + quote(path) + " names no program");
  }

  // A pipe has been read to its end, and cannot be passed on.
  const auto status = file_status(path);
  const bool can_be_read_again = status && S_ISREG(status->st_mode);
  line.keeps_app_file = can_be_read_again && std::ranges::any_of(line.contexts, sets_a_variable) &&
                        !is_readable_by_all(path);

  std::vector<MpirunOption> for_job = typed.options;
  std::vector<MpirunOption> for_each;
  std::erase_if(for_job, [&](const MpirunOption& o) {
    const bool hidden = traits.app_file_hides_options;
    if (hidden && o.role == Role::variable) {
      for_each.push_back(o);
    }
    return o.role == Role::app_file ||
           (hidden && (o.role == Role::variable || is_ignored_beside_app_file(o)));
  });
  line.add_to_context(0, std::move(for_job));

  if (line.keeps_app_file) {
    line.directives = typed_directives;
    for (const MpirunOption& variable : std::exchange(for_each, {})) {
      line.directives.settings.push_back(
          parse_variable(variable.argument(), {Source::launcher_option, ""}));
    }
  }
  // The launcher must not see the options that amca took.
  if (can_be_read_again && line.directives.sets.size() == typed_directives.sets.size() &&
      (line.keeps_app_file ||
       line.directives.settings.size() == typed_directives.settings.size())) {
    line.as_typed = std::move(typed);
  }
  for (std::size_t context = 0; context < line.contexts.size(); ++context) {
    line.add_to_context(context, for_each);
  }
}

}  // namespace amca
