#include <algorithm>

#include "launcher/commands/commands.hpp"
#include "launcher/commands/explained_setting.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/json.hpp"
#include "launcher/output/output.hpp"
#include "launcher/plan/plan.hpp"

namespace amca {
namespace {

constexpr std::string_view explain_help = R"(Usage: amca explain [OPTIONS] [LAUNCH...]

Shows what a launch would apply: each value with its level, its origin and what it overrode, and
the final command. Runs nothing.

  amca explain -am site:base
  amca explain -am site mpirun --map-by node -n 4 ./app
)";

Json value_json(GivenValue value) {
  if (!value.origin.file.empty()) {
    value.origin.file = full_path(value.origin.file).string();
  }
  return {{"value", value.text}, {"origin", describe(value.origin)}};
}

Json setting_json(const ExplainedSetting& setting) {
  const Entry& entry = *setting.entry;
  Json json = {{"name", entry.name}, {"project", setting.project()}};
  json.update(value_json(setting.values.front()));
  json["level"] = setting.parameter != nullptr ? or_null(setting.parameter->level) : Json();
  json["effect"] = effect_name(entry.effect);
  json["context"] = entry.written.context == whole_job ? Json() : Json(entry.written.context);
  Json& overrides = json["overrides"] = Json::array();
  std::transform(setting.values.begin() + 1, setting.values.end(), std::back_inserter(overrides),
                 value_json);
  if (setting.parameter != nullptr) {
    overrides.push_back({{"value", setting.parameter->default_value}, {"origin", "default"}});
  }
  return json;
}

void print_json_report(const std::vector<ExplainedSetting>& settings, const LaunchPlan& plan) {
  Json report = {
      {"settings", Json::array()}, {"argv", plan.command.argv}, {"environment", Json::object()}};
  std::ranges::transform(settings, std::back_inserter(report["settings"]), setting_json);
  // The names are unique already, and looking each one up would take quadratic time.
  auto& changes = report["environment"].get_ref<Json::object_t&>();
  changes.reserve(plan.changes.size());
  for (const auto& [name, value] : plan.changes) {
    changes.emplace_back(name, or_null(value));
  }
  report["diagnostics"] = diagnostics_json(plan.diagnostics);
  print_json(report);
}

Request request_to_explain(Options options, const Environment& environment) {
  if (!options.rest.empty()) {
    return launch_request(std::move(options));
  }
  Request request = exec_request(std::move(options));
  const std::string launcher = request.options.launcher_or_mpirun();
  if (find_installation(launcher, environment, false).kind == LauncherKind::open_mpi) {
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
  auto options =
      parse_options(words, {explain_help, Operands::launch, LogLevel::info}, own, environment);
  if (!options) {
    return 0;
  }
  const Request request = request_to_explain(std::move(*options), environment);
  const Installation installation = installation_for(request, environment);
  const LaunchPlan plan = plan_launch(request, installation, environment);
  const std::vector<ExplainedSetting> settings = explain_settings(plan, installation.catalog);
  if (json) {
    print_json_report(settings, plan);
    return is_refused(plan.diagnostics, request.options) ? exit_refused : 0;
  }
  print(explanation_text(settings, plan));
  return report_and_decide(plan.diagnostics, request.options) ? 0 : exit_refused;
}

}  // namespace amca
