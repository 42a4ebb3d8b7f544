#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "launcher/commands/explained_setting.hpp"
#include "launcher/output/output.hpp"
#include "launcher/output/shell.hpp"
#include "launcher/sources/applied.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::size_t width = 100;
constexpr std::size_t value_column = 1;

// A file by its name alone, unless two of the files share one.
class ShortOrigins {
 public:
  explicit ShortOrigins(const std::vector<ExplainedSetting>& settings) {
    for (const ExplainedSetting& setting : settings) {
      for (const GivenValue& value : setting.values) {
        paths_[base_name(value.origin.file)].insert(value.origin.file);
      }
    }
  }

  [[nodiscard]] std::string describe(Origin origin) const {
    if (const std::string name = base_name(origin.file); paths_.at(name).size() == 1) {
      origin.file = name;
    }
    return amca::describe(origin);
  }

 private:
  std::map<std::string, std::set<std::string>> paths_;
};

std::string remark_on(const Entry& entry) {
  if (entry.effect != Effect::applied) {
    return concat(
        {" (", entry.effect == Effect::none ? "no effect" : effect_name(entry.effect), ")"});
  }
  const int context = entry.written.context;
  return context == whole_job ? "" : " (app context " + std::to_string(context + 1) + ")";
}

std::vector<TableRow> rows_of(const std::vector<ExplainedSetting>& settings) {
  const std::map<std::string_view, std::string> headings = {{"ompi", "OPEN MPI"},
                                                            {"prte", "PRRTE"},
                                                            {"pmix", "PMIX"},
                                                            {"env", "VARIABLES"},
                                                            {"launcher", "VARIABLES FOR MPIRUN"}};
  const ShortOrigins origins(settings);
  std::vector<TableRow> rows;
  std::string_view project;
  for (const ExplainedSetting& setting : settings) {
    if (std::exchange(project, setting.project()) != setting.project()) {
      rows.resize(rows.empty() ? 0 : rows.size() + 1);
      rows.push_back({headings.at(project), "VALUE", project == "ompi" ? "LEVEL" : "", "ORIGIN"});
    }
    const auto level = setting.parameter != nullptr ? setting.parameter->level : std::nullopt;
    for (const GivenValue& value : setting.values) {
      const std::string text = value.text.empty() ? "\"\"" : printable(value.text);
      if (&value == &setting.values.front()) {
        rows.push_back({setting.entry->name, text, level ? std::to_string(*level) : "",
                        origins.describe(value.origin) + remark_on(*setting.entry)});
      } else {
        rows.push_back({"  overrides", text, "", origins.describe(value.origin)});
      }
    }
  }
  return rows;
}

// Without the marks for an inner amca, which mean nothing to a reader.
std::string command_text(const LaunchPlan& plan) {
  EnvironmentChanges changes = plan.changes;
  changes.erase(std::string(applied_variable));
  std::string text;
  std::string line = " ";
  const std::vector<std::string> words = shell_words(changes, plan.command.argv);
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string shown = printable(words[i]);
    // An option stays on one line with its argument.
    if (shown.starts_with('-') && shown.find(' ') == std::string::npos && i + 1 < words.size() &&
        !words[i + 1].starts_with('-')) {
      shown += " " + printable(words[++i]);
    }
    if (!trim(line).empty() && line.size() + shown.size() + 3 > width) {
      text += std::exchange(line, "   ") + " \\\n";
    }
    line += " " + shown;
  }
  return text + line + "\n";
}

}  // namespace

std::string explanation_text(const std::vector<ExplainedSetting>& settings,
                             const LaunchPlan& plan) {
  return (settings.empty() ? "No settings.\n"
                           : table(wrap_column(rows_of(settings), value_column, width))) +
         "\nCommand:\n" + command_text(plan);
}

}  // namespace amca
