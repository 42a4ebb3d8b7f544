#include "launcher/sbatch.hpp"

#include <algorithm>

#include "launcher/srun_line.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

// Of the options, SBATCH_EXPORT and the script's #SBATCH lines, the first that says anything wins.
std::optional<std::string> sbatch_export_list(const std::vector<std::string>& argv,
                                              const Environment& environment) {
  const auto last_list = [](const std::vector<std::string>& words) -> std::optional<std::string> {
    const SlurmLine line = parse_slurm_line(words);
    if (line.exports.empty()) {
      return std::nullopt;
    }
    return words[line.exports.back().word].substr(line.exports.back().offset);
  };
  if (auto list = last_list(argv)) {
    return list;
  }
  if (environment.find("SBATCH_EXPORT")) {
    return environment.get("SBATCH_EXPORT");
  }
  const std::size_t script = parse_slurm_line(argv).program;
  const auto status = script < argv.size() ? file_status(argv[script]) : std::nullopt;
  const std::string text = status && S_ISREG(status->st_mode)
                               ? read_text_file_if_readable(argv[script]).value_or("")
                               : "";
  std::vector<std::string> directives = {"sbatch"};
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("#SBATCH")) {
      const std::vector<std::string_view> words =
          split(line.substr(0, line.find('#', 1)), " \t\"'");
      directives.insert(directives.end(), words.begin() + 1, words.end());
    }
  }
  return last_list(directives);
}

}  // namespace

void warn_if_sbatch_drops_them(const Handover& handover, Diagnostics& diagnostics) {
  const auto& command = handover.request.command;
  if (command.empty() || base_name(command.front()) != "sbatch" ||
      std::ranges::all_of(handover.exports,
                          [](const Export& item) { return is_lenient(item.entry().source()); })) {
    return;
  }
  if (const auto list = sbatch_export_list(command, handover.environment);
      list && !exports_all(*list)) {
    diagnostics.push_back({Severity::warning,
                           "with --export=" + printable(*list) +
                               ", sbatch does not pass these settings to the job; call amca inside "
                               "the job script instead"});
  }
}

}  // namespace amca
