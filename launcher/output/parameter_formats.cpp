#include "launcher/output/parameter_formats.hpp"

#include <algorithm>

#include "launcher/output/json.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/catalog/levels.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::string_view owner_of(const Parameter& parameter) {
  return parameter.is_variable ? "env" : project_name(parameter.project);
}

}  // namespace

// Only the name starts in the first column; the shell completions rely on that.
void append_parameter_text(std::string& text, const Parameter& parameter) {
  constexpr std::string_view indent = "    ";
  text.append(parameter.name).append(" = ").append(printable(parameter.default_value));
  text.append("  (").append(owner_of(parameter)).append(", ").append(parameter.type);
  if (parameter.level) {
    text.append(", level ").append(std::to_string(*parameter.level)).append(" ");
    text.append(level_name(*parameter.level));
  }
  text += parameter.deprecated ? ", deprecated)\n" : ")\n";
  if (!parameter.synonym_of.empty()) {
    append_wrapped(text, "Synonym of " + parameter.synonym_of, indent);
    return;
  }
  append_wrapped(text, printable(parameter.help), indent);
  if (!parameter.choices.empty() && parameter.type != "bool") {
    std::vector<std::string_view> names(parameter.choices.size());
    std::ranges::transform(parameter.choices, names.begin(), &Choice::name);
    append_wrapped(text, "Choices: " + join(names, ", "), indent);
  }
  if (!parameter.synonyms.empty()) {
    append_wrapped(text, "Synonyms: " + join(parameter.synonyms, ", "), indent);
  }
}

// Key by key, since nlohmann's initializer lists make a temporary array of each pair.
std::string parameter_json(const Parameter& parameter) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(16);  // growing would copy every value
  json["name"] = parameter.name;
  json["project"] = owner_of(parameter);
  json["level"] = or_null(parameter.level);
  json["type"] = parameter.type;
  json["default"] = parameter.default_value;
  json["help"] = parameter.help;
  json["synonyms"] = parameter.synonyms;
  json["synonym_of"] = or_null(parameter.synonym_of);
  json["deprecated"] = parameter.deprecated;
  Json& choices = json["choices"] = Json::object();
  for (const Choice& choice : parameter.choices) {
    choices[choice.name] = choice.number;
  }
  return json_line(json);
}

}  // namespace amca
