#include "launcher/diff/report.hpp"

#include <algorithm>

#include "launcher/output/output.hpp"
#include "paramsets/catalog/levels.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Open MPI files most priorities under level 9, although they decide which component runs.
constexpr int priorities = 0;
constexpr int without_level = last_level + 1;

int section_of(const Change& change) {
  const bool chooses = change.name.ends_with("_priority") || change.name.ends_with("_exclusivity");
  return chooses ? priorities : change.level().value_or(without_level);
}

std::string title_of(int section) {
  if (section == priorities) {
    return "Priorities, which decide the component that runs";
  }
  return section == without_level
             ? "Without a level"
             : "Level " + std::to_string(section) + " (" + level_name(section) + ")";
}

RunFacts facts_of(const Side& side) {
  if (!side.installation) {
    return side.facts;
  }
  const std::string version = side.installation->catalog.version().text();
  return version.empty() ? RunFacts() : RunFacts{{"version", "Open MPI " + version}};
}

// Two records always show their dates, and otherwise only what differs between their runs.
std::string heading(const Side& a, const Side& b) {
  std::vector<TableRow> rows;
  const auto add = [&](const std::string& label, const Side& side, const Side& other) {
    rows.push_back({label, printable(side.name)});
    const RunFacts others = facts_of(other);
    for (const RunFact& fact : facts_of(side)) {
      if (fact.name == "date" || fact.value != fact_named(others, fact.name)) {
        rows.push_back({"", fact.name + ": " + printable(fact.value)});
      }
    }
  };
  add("A", a, b);
  add("B", b, a);
  return table(rows);
}

std::string cell(const std::optional<Value>& value, const Side& side, const Parameter* parameter) {
  if (!value) {
    const bool has_default = parameter != nullptr && !parameter->default_value.empty();
    return has_default ? "(not set: " + printable(parameter->default_value) + ")" : "(not set)";
  }
  const std::string text = value->text.empty() ? "\"\"" : printable(value->text);
  return side.installation && value->origin
             ? text + " (" + printable(base_name(value->origin->file)) + ")"
             : text;
}

// One name may be in several projects.
std::string project_label(const Change& change) {
  return has_word("ompi env", change.project) ? "" : " (" + change.project + ")";
}

std::string values_text(const Difference& difference) {
  std::map<int, std::vector<TableRow>> sections;
  for (const Change& change : difference.values) {
    sections[section_of(change)].push_back({"  " + printable(change.name) + project_label(change),
                                            cell(change.a, difference.a, change.parameter()), "->",
                                            cell(change.b, difference.b, change.parameter())});
  }
  std::string text;
  for (const auto& [section, rows] : sections) {
    text += "\n" + title_of(section) + "\n" + table(rows);
  }
  return text;
}

std::string components_text(const std::vector<Change>& components, bool of_a) {
  std::map<std::string, std::vector<std::string>> by_project;
  for (const Change& change : components) {
    if (change.a.has_value() == of_a) {
      by_project[project_label(change)].push_back(printable(change.name));
    }
  }
  std::string text;
  for (const auto& [label, names] : by_project) {
    text += concat({"\nComponents only in ", of_a ? "A" : "B", label, "\n"});
    append_wrapped(text, join(names, " "), "  ");
  }
  return text;
}

Json change_json(const Change& change, std::string_view kind) {
  const auto text = [](const std::optional<Value>& value) {
    return value ? Json(value->text) : Json();
  };
  return {{"name", change.name}, {"project", change.project},
          {"a", text(change.a)}, {"b", text(change.b)},
          {"kind", kind},        {"level", or_null(change.level())}};
}

Json side_json(const Side& side) {
  Json json = {{"name", side.name}};
  for (const RunFact& fact : facts_of(side)) {
    json[fact.name] = fact.value;
  }
  return json;
}

}  // namespace

std::string difference_text(const Difference& difference) {
  const std::string changes = values_text(difference) +
                              components_text(difference.components, true) +
                              components_text(difference.components, false);
  return heading(difference.a, difference.b) +
         (changes.empty() ? "\nThe settings are the same.\n" : changes);
}

Json difference_json(const Difference& difference) {
  Json changes = Json::array();
  for (const Change& change : difference.values) {
    changes.push_back(change_json(change, "value"));
  }
  for (const Change& change : difference.components) {
    changes.push_back(change_json(change, "component"));
  }
  return {{"changes", std::move(changes)},
          {"a", side_json(difference.a)},
          {"b", side_json(difference.b)}};
}

}  // namespace amca
