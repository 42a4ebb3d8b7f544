// The info tools' human-readable form: "label: text", with the text wrapped onto further lines.
#include <algorithm>
#include <cstdlib>
#include <set>

#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr auto npos = std::string_view::npos;

// Labels are right-aligned, and their text starts in this column.
constexpr std::size_t text_column = 26;

constexpr std::string_view path_labels =
    "prefix exec_prefix bindir sbindir libdir incdir mandir pkglibdir libexecdir datarootdir "
    "datadir sysconfdir sharedstatedir localstatedir infodir pkgdatadir pkgincludedir";

struct Entry {
  std::string_view label;
  std::string text;
};

// "MCA btl", "MCA btl tcp" or, for a component that is switched off, "MCA (-) btl ofi".
bool is_mca_label(std::string_view label) {
  return label.starts_with("MCA ") && std::ranges::count(label, ' ') <= 3;
}

// A pasted report may have lost its indentation. Then only the labels read here start an entry.
std::vector<Entry> unwrap(std::span<const std::string_view> lines) {
  std::vector<Entry> entries;
  for (const std::string_view line : lines) {
    const std::string_view text = trim(line);
    const std::size_t colon = text.find(": ");
    const std::string_view label = text.substr(0, colon);
    const std::size_t indent = line.size() - trim_left(line).size();
    if (colon != npos && (is_mca_label(label) || has_word(path_labels, lower(label)) ||
                          indent + colon + 2 == text_column)) {
      entries.push_back({label, std::string(trim(text.substr(colon + 1)))});
    } else if (!entries.empty() && !text.empty() && is_mca_label(entries.back().label)) {
      entries.back().text.append(" ").append(text);
    }
  }
  return entries;
}

// What stands after `start`, up to any of `stops`.
std::string_view after(std::string_view text, std::string_view start, std::string_view stops) {
  const std::size_t at = text.find(start);
  if (at == npos) {
    return {};
  }
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find_first_of(stops));
}

// Open MPI 4 writes `0:"none", 0x2:"put"` or `-1: auto, 0: f|false`, and Open MPI 5 `0|none`.
std::vector<Choice> read_choices(std::string_view text) {
  std::vector<Choice> choices;
  for (const std::string_view item : split(text, ",")) {
    const std::vector<std::string_view> words = split(item, " :|\"");
    const auto number = std::ranges::find_if(
        words, [](std::string_view word) { return to_int(word) || word.starts_with("0x"); });
    if (words.end() - number > 1 && number[1] != "-") {
      const bool abbreviated = has_word("f t", number[1]) && words.end() - number > 2;
      // A name may have blanks in it.
      const std::string_view rest(number[abbreviated ? 2 : 1].begin(), item.end());
      choices.push_back({static_cast<int>(std::strtol(std::string(*number).c_str(), nullptr, 0)),
                         std::string(trim(rest.substr(0, rest.find_first_of("|\""))))});
    }
  }
  return choices;
}

// parameter "NAME" (current value: "V", data source: S, level: 2 user/detail, type: T) HELP
void read_parameter(std::string_view text, std::vector<Parameter>& parameters) {
  constexpr std::string_view before_value = "(current value: \"";
  const std::size_t value = text.find(before_value);
  const std::size_t source = text.find("\", data source: ", value);
  const std::size_t type = text.find(", type: ", source);
  const std::size_t close = text.find(')', type);
  if (close == npos || source < value + before_value.size()) {
    return;
  }
  Parameter& parameter = parameters.emplace_back();
  parameter.name = after(text, "\"", "\"");
  parameter.default_value = text.substr(0, source).substr(value + before_value.size());
  parameter.level = to_int(after(text.substr(source, type - source), "level: ", " ,"));

  const std::string_view facts = text.substr(type, close - type);
  parameter.type = after(facts, "type: ", ",");
  parameter.deprecated = facts.find(", deprecated") != npos;
  parameter.synonym_of = after(facts, "synonym of: ", ",");
  for (const std::string_view synonym : split(after(facts, "synonyms: ", ")"), ", ")) {
    parameter.synonyms.emplace_back(synonym);
  }

  const std::string_view help = text.substr(close + 1);
  const std::size_t valid = help.rfind("Valid values:");
  if (valid != npos && parameter.type != "string") {
    parameter.choices = read_choices(help.substr(valid));
  }
  parameter.help = trim(help.substr(0, parameter.type == "string" ? npos : valid));
}

// NAME (MCA v2.1.0, API v1.0.0, Component v4.2.7)
Component read_component(std::string_view label, std::string_view text) {
  return {std::string(after(label, "MCA ", " ")), std::string(text.substr(0, text.find(' '))),
          std::string(after(text, "(MCA v", ",")), std::string(after(text, "API v", ",")),
          std::string(after(text, "Component v", ")"))};
}

}  // namespace

void read_wrapped_info(std::span<const std::string_view> lines, ProjectInfo& project,
                       std::vector<Parameter>& parameters) {
  // `ompi_info --all` names each component again above its parameters.
  std::set<std::pair<std::string, std::string>> listed;
  for (const Entry& entry : unwrap(lines)) {
    const std::string name = lower(entry.label);
    if (has_word(path_labels, name) && project.path(name).empty()) {
      project.paths.push_back({name, entry.text});
    } else if (!is_mca_label(entry.label)) {
      continue;
    } else if (entry.text.find(" (MCA v") == std::min(entry.text.find(' '), entry.text.size())) {
      Component component = read_component(entry.label, entry.text);
      if (listed.emplace(component.framework, component.name).second) {
        project.components.push_back(std::move(component));
      }
    } else {
      read_parameter(entry.text, parameters);
    }
  }
}

}  // namespace amca
