#include <fnmatch.h>

#include <algorithm>
#include <cstring>

#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/output/parameter_formats.hpp"
#include "paramsets/catalog/levels.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

bool fits(const Parameter& parameter, const std::string& pattern) {
  const bool wild = pattern.find_first_of("*?[") != std::string::npos;
  const std::string anywhere = wild ? "*" + pattern + "*" : "";
  const auto has_it = [&](const std::string& text) {
    return wild ? fnmatch(anywhere.c_str(), text.c_str(), FNM_CASEFOLD) == 0
                : strcasestr(text.c_str(), pattern.c_str()) != nullptr;
  };
  return pattern.empty() || has_it(parameter.name) ||
         std::ranges::any_of(parameter.synonyms, has_it) || has_it(parameter.help);
}

}  // namespace

int params_command(Options&& options, const Environment& environment) {
  refuse_operands(options, 1);
  const std::string pattern = options.rest.empty() ? "" : options.rest.front();
  const int most =
      level_option("--level", options.level, options.rest.empty() ? last_user_level : last_level);
  const Installation installation = installation_to_inspect(options, environment);
  const Catalog& catalog = installation.catalog;
  if (std::ranges::none_of(all_projects,
                           [&](Project project) { return catalog.covers(project); })) {
    throw Failure("cannot list the parameters: " + why_unknown(installation, Project::ompi));
  }

  // A name of the other version finds what it is renamed to.
  const auto renamed = rename(pattern, "1", catalog.generation());

  // PRRTE and PMIx have no levels. Their parameters are left out only where a level narrows the
  // list down, and there are others that have one.
  const bool with_unlevelled = most == last_level || !catalog.covers(Project::ompi);
  std::string text = options.json ? "[" : "";
  std::size_t count = 0;

  catalog.for_each_parameter([&](const Parameter& parameter, std::string_view json) {
    if (!(parameter.level ? *parameter.level <= most : with_unlevelled) ||
        !(fits(parameter, pattern) || (renamed && parameter.name.starts_with(renamed->name)))) {
      return;
    }
    if (options.json) {
      text.append(count == 0 ? "\n  " : ",\n  ").append(json);
    } else {
      append_parameter_text(text, parameter);
    }
    ++count;
    // Fresh memory is slow, so a long list goes out in pieces.
    if (constexpr std::size_t piece = 16384; text.size() > piece) {
      print(text);
      text.clear();
    }
  });
  print(options.json ? text + "\n]\n" : text);
  if (count == 0 && !options.json) {
    log_message(Severity::warning,
                "no parameter " +
                    (most < last_level ? "up to level " + std::to_string(most) + " " : "") +
                    "matches " + quote(pattern));
  }

  return 0;
}

}  // namespace amca
