#include "launcher/records/record.hpp"

#include <algorithm>

#include "launcher/os/atomic_file.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/os/privacy.hpp"
#include "launcher/output/log.hpp"
#include "launcher/records/launch_log.hpp"
#include "launcher/records/run_facts.hpp"
#include "launcher/records/run_settings.hpp"
#include "paramsets/sets/set_writer.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::string comment(const std::string& text) { return "# " + printable(text) + "\n"; }

std::string lines_of(const RecordedSetting& recorded) {
  Setting setting = recorded.setting;
  if (setting.kind == Kind::forwarded) {
    setting.value.clear();
  }
  Origin origin = setting.origin;
  origin.file = origin.file.empty() ? "" : full_path(origin.file).string();
  const std::string from = "from " + describe(origin);
  const std::optional<std::string> line = set_line(setting);
  if (!line) {
    return comment(from + ", not replayed: a set cannot hold this value") +
           comment(setting.name + "=" + setting.value);
  }
  if (setting.context != whole_job) {
    return comment("only in app context " + std::to_string(setting.context + 1) + ": " + *line);
  }
  if (!recorded.why_not_replayed.empty()) {
    return comment(from + ", not replayed: " + recorded.why_not_replayed) + comment(*line);
  }
  return comment(from) + *line + "\n";
}

std::string record_text(const std::vector<std::string>& heading, const RunFacts& facts,
                        const std::vector<RecordedSetting>& settings) {
  std::string text;
  for (const std::string& line : heading) {
    text += comment(line);
  }
  for (const RunFact& fact : facts) {
    text += comment(fact.name + ": " + fact.value);
  }
  text += "\n";
  for (const RecordedSetting& setting : settings) {
    text += lines_of(setting);
  }
  return text;
}

void save(const fs::path& path, const std::string& text,
          const std::vector<RecordedSetting>& settings, const LaunchPlan& plan) {
  refuse_to_replace_sets(path, plan);
  for (const auto& [setting, unused] : applied_settings(plan)) {
    if (setting.kind != Kind::forwarded && !set_line(setting)) {
      throw Failure("cannot record " + quote(setting.name) + ": a set file cannot hold the value " +
                    quote(setting.value));
    }
  }
  Privacy privacy;
  const bool is_private = std::ranges::any_of(settings, [&](const RecordedSetting& recorded) {
    return privacy.is_private(recorded.setting.origin);
  });
  write_users_file(path, text, is_private ? Readers::owner_only : Readers::usual);
}

}  // namespace

void refuse_to_replace_sets(const fs::path& path, const LaunchPlan& plan) {
  const auto status = file_status(path);
  if (status && S_ISREG(status->st_mode) && plan.sets_read.contains(file_id(*status))) {
    throw Failure("will not replace " + quote(path.string()) + ", which is one of the sets in use");
  }
}

void write_record(const fs::path& path, const std::vector<std::string>& heading,
                  const LaunchPlan& plan, const Installation& installation) {
  const std::vector<RecordedSetting> settings = applied_settings(plan);
  save(path, record_text(heading, launcher_facts(plan, installation), settings), settings, plan);
}

void record_launch(const Request& request, const LaunchPlan& plan, const Installation& installation,
                   const Environment& environment, const RecordPlaces& places) {
  const bool logs = places.launch_log && !environment.get(log_folder_variable).empty() &&
                    plan.mpirun_line.find(Role::query) == nullptr;
  if (!logs && places.file.empty()) {
    return;
  }
  const std::vector<RecordedSetting> settings =
      run_settings(request, plan, installation.catalog, environment);
  const std::string text =
      record_text({"Recorded by amca " AMCA_VERSION},
                  run_facts(request, plan, installation, environment), settings);
  if (!places.file.empty()) {
    save(places.file, text, settings, plan);
  }
  if (const auto fault = logs ? add_to_launch_log(text, environment) : std::nullopt) {
    log_message(Severity::warning, *fault);
  }
}

}  // namespace amca
