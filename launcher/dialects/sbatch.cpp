#include "launcher/dialects/sbatch.hpp"

#include <algorithm>
#include <utility>

#include "launcher/command_line/srun_line.hpp"
#include "launcher/sources/export_list.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Empty unless `path` is a script. Reading a pipe would take the script away from sbatch.
std::string script_at(const std::string& path) {
  const auto status = file_status(path);
  const std::string text =
      status && S_ISREG(status->st_mode) ? read_text_file_if_readable(path).value_or("") : "";
  return text.starts_with("#!") ? text : "";
}

// As sbatch reads them: quotes group, a backslash protects one character, and # starts a comment.
void add_directive_words(std::string_view line, std::vector<std::string>& words) {
  std::string word;
  char open_quote = 0;
  for (std::size_t i = 0; i < line.size() && (open_quote != 0 || line[i] != '#'); ++i) {
    const char c = line[i];
    if (c == '\\' && i + 1 < line.size()) {
      word += line[++i];
    } else if (open_quote != 0 ? c == open_quote : c == '"' || c == '\'') {
      open_quote = open_quote != 0 ? '\0' : c;
    } else if (open_quote != 0 || (c != ' ' && c != '\t')) {
      word += c;
    } else if (!word.empty()) {
      words.push_back(std::exchange(word, ""));
    }
  }
  if (!word.empty()) {
    words.push_back(word);
  }
}

// The #SBATCH lines above the script's first command, as a command line. Their `hetjob` is no
// option, so parsing ends with the first component, which is the one that runs the script.
std::vector<std::string> directives_of(const std::string& script) {
  constexpr std::string_view mark = "#SBATCH";
  std::vector<std::string> words = {"sbatch"};
  for (const std::string_view line : split_lines(script)) {
    if (line.starts_with(mark)) {
      add_directive_words(line.substr(mark.size()), words);
    } else if (!trim(line).empty() && !trim(line).starts_with('#')) {
      break;
    }
  }
  return words;
}

std::optional<std::string> list_of(const SlurmLine& line, const std::vector<std::string>& words) {
  const auto& option = line.components.front().export_option;
  return option ? std::optional<std::string>(option->in(words)) : std::nullopt;
}

}  // namespace

std::optional<std::string> sbatch_export_list(const std::vector<std::string>& argv,
                                              const Environment& environment) {
  const SlurmLine line =
      parse_slurm_line(argv, [](const std::string& word) { return !script_at(word).empty(); });
  if (auto list = list_of(line, argv)) {
    return list;
  }
  if (environment.find("SBATCH_EXPORT")) {
    return environment.get("SBATCH_EXPORT");
  }
  const auto script = line.components.back().program;
  const std::vector<std::string> words = directives_of(script ? script_at(argv[*script]) : "");
  return list_of(parse_slurm_line(words, [](const std::string&) { return false; }), words);
}

void warn_if_sbatch_drops_them(const Handover& handover, Diagnostics& diagnostics) {
  const auto& command = handover.request.command;
  if (command.empty() || base_name(command.front()) != "sbatch") {
    return;
  }
  const auto text = sbatch_export_list(command, handover.environment);
  const ExportList list = parse_export_list(text.value_or("ALL"));
  if (!list.all && std::ranges::any_of(handover.exports, [&](const Export& item) {
        return !faults_only_warn(item.entry().source()) && !list.names.contains(item.name);
      })) {
    diagnostics.push_back({Severity::warning,
                           "with --export=" + printable(text.value_or("")) +
                               ", sbatch does not pass these settings to the job; call amca inside "
                               "the job script instead"});
  }
}

}  // namespace amca
