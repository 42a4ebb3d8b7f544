#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "launcher/commands/commands.hpp"
#include "launcher/failure.hpp"
#include "launcher/json.hpp"
#include "launcher/output.hpp"
#include "launcher/request.hpp"
#include "paramsets/levels.hpp"
#include "paramsets/renames.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

bool fits(const Parameter& parameter, const std::string& pattern) {
  const bool wild = pattern.find_first_of("*?[") != std::string::npos;
  const std::string anywhere = wild ? "*" + pattern + "*" : "";
  const auto has_it = [&](const std::string& text) {
    return wild ? fnmatch(anywhere.c_str(), text.c_str(), FNM_CASEFOLD) == 0
                : strcasestr(text.c_str(), pattern.c_str()) != nullptr;
  };
  return has_it(parameter.name) || std::ranges::any_of(parameter.synonyms, has_it) ||
         has_it(parameter.help);
}

// Key by key, since nlohmann's initializer lists make a temporary array of each pair.
Json parameter_json(const Parameter& parameter) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(16);  // growing would copy every value
  json["name"] = parameter.name;
  json["project"] = project_name(parameter.project);
  json["level"] = or_null(parameter.level);
  json["type"] = parameter.type;
  json["default"] = parameter.default_value;
  json["help"] = parameter.help;
  json["synonyms"] = parameter.synonyms;
  json["synonym_of"] = or_null(parameter.synonym_of);
  json["deprecated"] = parameter.deprecated;
  Json& choices = json["choices"] = Json::object();
  choices.get_ref<Json::object_t&>().reserve(parameter.choices.size());
  for (const Choice& choice : parameter.choices) {
    choices[choice.name] = choice.number;
  }
  return json;
}

// Only the name starts in the first column; the shell completions rely on that.
std::string parameter_text(const Parameter& parameter) {
  constexpr std::string_view indent = "    ";
  std::string text = parameter.name + " = " + printable(parameter.default_value) + "  (" +
                     std::string(project_name(parameter.project)) + ", " + parameter.type;
  if (parameter.level) {
    text += ", level " + std::to_string(*parameter.level) + " " + level_name(*parameter.level);
  }
  text += parameter.deprecated ? ", deprecated)\n" : ")\n";
  if (!parameter.synonym_of.empty()) {
    return text + wrapped("Synonym of " + parameter.synonym_of, indent);
  }
  text += wrapped(printable(parameter.help), indent);
  if (!parameter.choices.empty() && parameter.type != "bool") {
    std::vector<std::string_view> names;
    std::ranges::transform(parameter.choices, std::back_inserter(names), &Choice::name);
    text += wrapped("Choices: " + join(names, ", "), indent);
  }
  if (!parameter.synonyms.empty()) {
    text += wrapped("Synonyms: " + join(parameter.synonyms, ", "), indent);
  }
  return text;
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
  std::map<std::pair<Project, std::string>, std::string> shown;
  catalog.for_each_parameter([&](const Parameter& parameter) {
    if ((parameter.level ? *parameter.level <= most : with_unlevelled) &&
        (fits(parameter, pattern) || (renamed && parameter.name.starts_with(renamed->name)))) {
      shown[{parameter.project, parameter.name}] =
          options.json ? json_line(parameter_json(parameter)) : parameter_text(parameter);
    }
  });

  std::vector<std::string_view> items(shown.size());
  std::ranges::transform(shown, items.begin(),
                         [](const auto& item) { return std::string_view(item.second); });
  if (options.json) {
    print("[\n  ");
    print(join(items, ",\n  "));
    print("\n]\n");
    return 0;
  }
  if (shown.empty()) {
    log_message(Severity::warning,
                "no parameter " +
                    (most < last_level ? "up to level " + std::to_string(most) + " " : "") +
                    "matches " + quote(pattern));
  }
  print(join(items, ""));
  return 0;
}

}  // namespace amca
