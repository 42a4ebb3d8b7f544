#include "launcher/plan/record.hpp"

#include <map>

#include "launcher/os/atomic_file.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/os/privacy.hpp"
#include "launcher/output/shell.hpp"
#include "paramsets/sets/set_writer.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::string comment(const std::string& text) { return "# " + printable(text) + "\n"; }

// One line may have given several parameters, which then share its rank.
std::map<std::size_t, const Setting*> winners_by_rank(const LaunchPlan& plan) {
  std::map<std::size_t, const Setting*> winners;
  for (const Resolved& setting : plan.settings) {
    const Entry& entry = setting.winner;
    if (!is_ompi_file(entry.source()) && !entry.is_ignored && entry.spelling != Spelling::twin) {
      winners.emplace(entry.rank, &entry.written);
    }
  }
  return winners;
}

std::string lines_of(const Setting& setting) {
  Setting shown = setting;
  if (setting.kind == Kind::forwarded) {
    shown.value.clear();
  }
  const std::optional<std::string> line = set_line(shown);
  if (!line) {
    throw Failure("cannot record " + quote(setting.name) + ": a set file cannot hold the value " +
                  quote(setting.value));
  }
  Origin origin = setting.origin;
  origin.file = origin.file.empty() ? "" : full_path(origin.file).string();
  if (setting.context != whole_job) {
    return comment("only in app context " + std::to_string(setting.context + 1) + ": " + *line);
  }
  return comment("from " + describe(origin)) + *line + "\n";
}

}  // namespace

void refuse_to_replace_sets(const std::string& path, const LaunchPlan& plan) {
  const auto status = file_status(path);
  if (status && S_ISREG(status->st_mode) && plan.sets_read.contains(file_id(*status))) {
    throw Failure("will not replace " + quote(path) + ", which is one of the sets in use");
  }
}

void write_record(const std::string& path, const std::vector<std::string>& heading,
                  const LaunchPlan& plan, const Installation& installation) {
  refuse_to_replace_sets(path, plan);
  std::string text;
  for (const std::string& line : heading) {
    text += comment(line);
  }
  const std::string version = installation.catalog.version().text();
  text += comment("command: " + shell_line({}, plan.command.argv));
  text += comment("launcher: " + installation.launcher + ", Open MPI " +
                  (version.empty() ? "of unknown version" : version));
  text += "\n";
  Privacy privacy;
  bool is_private = false;
  for (const auto& [rank, setting] : winners_by_rank(plan)) {
    text += lines_of(*setting);
    is_private |= privacy.is_private(setting->origin);
  }
  write_users_file(path, text, is_private ? Readers::owner_only : Readers::usual);
}

}  // namespace amca
