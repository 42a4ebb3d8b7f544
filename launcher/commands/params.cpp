#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "launcher/output/parameter_formats.hpp"
#include "paramsets/catalog/levels.hpp"
#include "paramsets/releases/library_variables.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view params_help = R"(Usage: amca params [OPTIONS] [PATTERN]

Shows the installation's parameters: those for users (levels 1 to 3), or those of any level whose
name or help has PATTERN in it. A PATTERN may have * and ? in it. It also finds the variables of
UCX, libfabric, NCCL, OpenMP and other libraries, by name.

  amca params eager_limit
  amca params --level tuner-basic 'btl_tcp_*'
)";

bool contains(const std::string& text, const std::string& pattern) {
  return pattern.find_first_of("*?[") != std::string::npos
             ? fnmatch(("*" + pattern + "*").c_str(), text.c_str(), FNM_CASEFOLD) == 0
             : strcasestr(text.c_str(), pattern.c_str()) != nullptr;
}

bool fits(const Parameter& parameter, const std::string& pattern) {
  const auto has_it = [&](const std::string& text) { return contains(text, pattern); };
  return pattern.empty() || has_it(parameter.name) ||
         std::ranges::any_of(parameter.synonyms, has_it) || has_it(parameter.help);
}

// Those that the installation's tools list, and the common ones that they do not.
std::vector<Parameter> library_variables(const std::string& pattern, const Catalog& catalog) {
  std::vector<Parameter> found;
  for (const VariableFamily& family : variable_families()) {
    const std::string all = concat({catalog.variable_names(family.prefix), family.common_names});
    std::set<std::string> names;
    for (const std::string_view rest : split(all, " ")) {
      if (std::string name = concat({family.prefix, rest}); contains(name, pattern)) {
        names.insert(std::move(name));
      }
    }
    for (const std::string& name : names) {
      found.push_back(catalog.find_variable(name).value_or(
          Parameter{.name = name,
                    .type = "string",
                    .help = concat({"A variable of ", family.library, "."}),
                    .is_variable = true}));
    }
  }
  return found;
}

}  // namespace

int params_command(Words words, const Environment& environment) {
  bool json = false;
  std::vector<fs::path> from;
  Level level;
  po::options_description own;
  add_level_option(own, "level", "max-level", level,
                   "show levels up to this: 1 to 9, or a name such as tuner-basic");
  add_from_option(own, from);
  add_json_option(own, json);
  auto options = parse_options(words, {params_help}, own, environment);
  if (!options) {
    return 0;
  }
  refuse_operands(*options, 1);
  const std::string pattern = options->rest.empty() ? "" : options->rest.front();
  const int usual = options->rest.empty() ? last_user_level : last_level;
  const int most = level.number > 0 ? level.number : usual;
  const Installation installation = installation_to_inspect(*options, from, environment);
  const Catalog& catalog = installation.catalog;
  if (std::ranges::none_of(all_projects,
                           [&](Project project) { return catalog.covers(project); })) {
    throw Failure("cannot list the parameters: " + why_unknown(installation, Project::ompi));
  }

  // A name of the other version finds what it is renamed to.
  const auto renamed = rename(pattern, "1", catalog.release());

  // PRRTE and PMIx have no levels. Their parameters are left out only where a level narrows the
  // list down, and there are others that have one.
  const bool with_unlevelled = most == last_level || !catalog.covers(Project::ompi);
  std::string text = json ? "[" : "";
  std::size_t count = 0;

  const auto show = [&](const Parameter& parameter) {
    if (!(parameter.level ? *parameter.level <= most : with_unlevelled) ||
        !(fits(parameter, pattern) || (renamed && parameter.name.starts_with(renamed->name)))) {
      return;
    }
    if (json) {
      text.append(count == 0 ? "\n  " : ",\n  ").append(parameter_json(parameter));
    } else {
      append_parameter_text(text, parameter);
    }
    ++count;
  };
  catalog.for_each_parameter(show);
  if (!pattern.empty()) {
    std::ranges::for_each(library_variables(pattern, catalog), show);
  }
  print(json ? text + "\n]\n" : text);
  if (count == 0 && !json) {
    log_message(Severity::warning,
                "no parameter " +
                    (most < last_level ? "up to level " + std::to_string(most) + " " : "") +
                    "matches " + quote(pattern));
  }

  return 0;
}

}  // namespace amca
