#include <algorithm>
#include <tuple>

#include "launcher/commands/commands.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/json.hpp"
#include "launcher/output/output.hpp"
#include "launcher/output/shell.hpp"
#include "launcher/plan/plan.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view help = R"(Usage: amca explain [OPTIONS] [LAUNCH...]

Shows what a launch would apply: each value with its level, its origin and what it overrode, and
the final command. Runs nothing.

  amca explain -am site:base
  amca explain -am site mpirun --map-by node -n 4 ./app
)";

struct Value {
  std::string text;
  std::optional<Origin> origin;  // nothing for the built-in default
};

// One parameter or variable: the value that counts, then those that it overrode.
struct Story {
  const Entry* entry;
  std::optional<int> level;
  std::vector<Value> values;
};

// A value that is forwarded by name may be a secret, so it is never shown.
Value value_of(const Entry& entry, const Entry& winner) {
  if (entry.written.kind == Kind::forwarded) {
    return {"$" + entry.name, entry.written.origin};
  }
  const bool rival = entry.name != winner.name;
  return {rival ? entry.written.name + "=" + entry.value : entry.value, entry.written.origin};
}

std::vector<Story> stories_of(const LaunchPlan& plan, const Catalog& catalog) {
  std::vector<Story> stories;
  for (const Resolved& setting : plan.settings) {
    const Entry& winner = setting.winner;
    Story& story = stories.emplace_back(Story{&winner, std::nullopt, {}});
    if (setting.enforced) {
      story.values.push_back(value_of(*setting.enforced, winner));
    }
    story.values.push_back(value_of(winner, winner));
    for (const Entry& entry : setting.overridden) {
      story.values.push_back(value_of(entry, winner));
    }
    if (const Parameter* parameter =
            winner.is_parameter() ? catalog.find(winner.project, winner.name) : nullptr) {
      story.level = parameter->level;
      story.values.push_back({parameter->default_value, std::nullopt});
    }
  }
  std::ranges::stable_sort(stories, {}, [](const Story& story) {
    return std::tuple(!story.entry->is_parameter(), story.entry->project,
                      std::string_view(story.entry->name));
  });
  return stories;
}

std::string_view project_label(const Entry& entry) {
  if (entry.is_parameter()) {
    return project_name(entry.project);
  }
  return entry.written.kind == Kind::launcher_variable ? "launcher" : "env";
}

std::string_view effect_label(const Entry& entry) {
  constexpr std::array<std::string_view, 3> labels = {"applied", "folded", "none"};
  return labels.at(static_cast<std::size_t>(entry.effect));
}

Json value_json(Value value) {
  if (value.origin && !value.origin->file.empty()) {
    value.origin->file = full_path(value.origin->file).string();
  }
  return {{"value", value.text}, {"origin", value.origin ? describe(*value.origin) : "default"}};
}

Json story_json(const Story& story) {
  const Entry& entry = *story.entry;
  Json json = {{"name", entry.name}, {"project", project_label(entry)}};
  json.update(value_json(story.values.front()));
  json["level"] = or_null(story.level);
  json["effect"] = effect_label(entry);
  json["context"] = entry.written.context == whole_job ? Json() : Json(entry.written.context);
  json["overrides"] = Json::array();
  std::transform(story.values.begin() + 1, story.values.end(),
                 std::back_inserter(json["overrides"]), value_json);
  return json;
}

void print_json_report(const std::vector<Story>& stories, const LaunchPlan& plan) {
  Json report = {
      {"settings", Json::array()}, {"argv", plan.command.argv}, {"environment", Json::object()}};
  std::ranges::transform(stories, std::back_inserter(report["settings"]), story_json);
  // The names are unique already, and looking each one up would take quadratic time.
  auto& changes = report["environment"].get_ref<Json::object_t&>();
  changes.reserve(plan.changes.size());
  for (const auto& [name, value] : plan.changes) {
    changes.emplace_back(name, or_null(value));
  }
  report["diagnostics"] = diagnostics_json(plan.diagnostics);
  print_json(report);
}

std::string remark_on(const Entry& entry) {
  if (entry.effect != Effect::applied) {
    return entry.effect == Effect::none ? " (no effect)" : " (folded)";
  }
  const int context = entry.written.context;
  return context == whole_job ? "" : " (app context " + std::to_string(context + 1) + ")";
}

void print_table(const std::vector<Story>& stories, const LaunchPlan& plan) {
  std::vector<TableRow> rows = {{"NAME", "VALUE", "PROJECT", "LEVEL", "ORIGIN"}};
  for (const Story& story : stories) {
    for (const Value& value : story.values) {
      const std::string text = value.text.empty() ? "\"\"" : value.text;
      const std::string origin = value.origin ? describe(*value.origin) : "default";
      if (&value == &story.values.front()) {
        rows.push_back({story.entry->name, text, std::string(project_label(*story.entry)),
                        story.level ? std::to_string(*story.level) : "-",
                        origin + remark_on(*story.entry)});
      } else if (value.origin || !value.text.empty()) {
        rows.push_back({"  overrides", text, "", "", origin});
      }
    }
  }
  print((stories.empty() ? "No settings.\n" : table(rows)) + "\nCommand:\n  " +
        printable(shell_line(plan.changes, plan.command.argv)) + "\n");
}

Request request_to_explain(Options options, const Environment& environment) {
  if (!options.rest.empty()) {
    return launch_request(std::move(options));
  }
  Request request = exec_request(std::move(options));
  const std::string launcher = request.options.launcher_or_mpirun();
  if (find_program(launcher, environment)) {
    request.dialect = Dialect::mpirun;
    request.command = {launcher};
  }
  return request;
}

}  // namespace

int explain_command(Words words, const Environment& environment) {
  bool json = false;
  po::options_description own;
  add_json_option(own, json);
  auto options = parse_options(words, {help, Operands::launch, LogLevel::info}, own, environment);
  if (!options) {
    return 0;
  }
  const Request request = request_to_explain(std::move(*options), environment);
  const Installation installation = installation_for(request, environment);
  const LaunchPlan plan = plan_launch(request, installation, environment);
  const std::vector<Story> stories = stories_of(plan, installation.catalog);
  if (json) {
    print_json_report(stories, plan);
    return is_refused(plan.diagnostics, request.options) ? exit_refused : 0;
  }
  print_table(stories, plan);
  return report_and_decide(plan.diagnostics, request.options) ? 0 : exit_refused;
}

}  // namespace amca
