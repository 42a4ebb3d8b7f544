// The info tools' --parsable form: one fact a line, in fields separated by colons.
#include <algorithm>

#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::string_view next_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find(':'));
  line.remove_prefix(std::min(field.size() + 1, line.size()));
  return field;
}

// The tools put quotes round a last field that has a colon in it.
std::string_view last_field(std::string_view line) {
  const bool quoted =
      line.starts_with('"') && line.ends_with('"') && line.find(':') != std::string_view::npos;
  return quoted ? line.substr(1, line.size() - 2) : line;
}

void read_parameter_fact(std::string_view line, Parameter& parameter) {
  const std::string_view fact = next_field(line);
  if (fact == "value") {
    parameter.default_value = last_field(line);
  } else if (fact == "type") {
    parameter.type = line;
  } else if (fact == "help") {
    parameter.help = last_field(line);
  } else if (fact == "level") {
    parameter.level = to_int(line);
  } else if (fact == "deprecated") {
    parameter.deprecated = line == "yes";
  } else if (fact == "synonym" && next_field(line) == "name") {
    parameter.synonyms.emplace_back(line);
  } else if (fact == "synonym_of" && next_field(line) == "name") {
    parameter.synonym_of = line;
  } else if (fact == "enumerator" && next_field(line) == "value") {
    const int number = to_int(next_field(line)).value_or(0);
    parameter.choices.push_back({number, std::string(line)});
  }
}

void read_component_version(std::string_view line, Component& component) {
  line = last_field(line);
  const std::string_view part = next_field(line);
  if (part == "mca") {
    component.mca_version = line;
  } else if (part == "api") {
    component.api_version = line;
  } else if (part == "component") {
    component.version = line;
  }
}

}  // namespace

void read_parsable_info(std::span<const std::string_view> lines, ProjectInfo& project,
                        std::vector<Parameter>& parameters) {
  for (std::string_view line : lines) {
    line = trim(line);
    const std::string_view subject = next_field(line);
    if (subject == "path") {
      const std::string name(next_field(line));
      if (project.path(name).empty()) {
        project.paths.push_back({name, std::string(last_field(line))});
      }
    }
    if (subject != "mca") {
      continue;
    }
    const std::string_view framework = next_field(line);
    const std::string_view component = next_field(line);
    const std::string_view kind = next_field(line);
    if (kind == "param") {
      const std::string_view name = next_field(line);
      if (parameters.empty() || parameters.back().name != name) {
        parameters.emplace_back().name = name;
      }
      read_parameter_fact(line, parameters.back());
    } else if (kind == "version") {
      auto& components = project.components;
      if (components.empty() || components.back().framework != framework ||
          components.back().name != component) {
        components.push_back({std::string(framework), std::string(component)});
      }
      read_component_version(line, components.back());
    }
  }
}

}  // namespace amca
