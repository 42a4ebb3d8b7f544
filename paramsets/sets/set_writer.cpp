#include "paramsets/sets/set_writer.hpp"

#include <algorithm>

#include "paramsets/sets/set_parser.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Ways to start the line, the most readable first.
std::vector<std::string> openings(const Setting& setting) {
  if (setting.kind == Kind::launcher_variable) {
    return {"--launcher-env " + setting.name + "="};
  }
  if (setting.kind != Kind::parameter) {
    return {"-x " + setting.name + (setting.kind == Kind::variable ? "=" : "")};
  }
  if (setting.project == Project::ompi) {
    return {"--omca " + setting.name + " "};
  }
  const std::string name = setting.project ? written_variable(setting) : setting.name;
  if (setting.removes) {
    return {name + " -= "};
  }
  return {name + " = ", name + "=", "--mca " + name + " "};
}

// Only a shell's quoting can hold both kinds of quote beside blanks.
std::string export_line(const Setting& setting) {
  std::string line = "export " + written_variable(setting) + "='";
  for (const char c : setting.value) {
    line += c == '\'' ? R"('\'')" : std::string(1, c);
  }
  return line + "'";
}

// Lines that may say `setting`, the most readable first.
std::vector<std::string> spellings(const Setting& setting) {
  std::vector<std::string> lines;
  const std::string value = setting.value.substr(setting.removes ? 1 : 0);
  for (const std::string& opening : openings(setting)) {
    for (const char* mark : {"", "\"", "'"}) {
      lines.push_back(concat({opening, mark, value, mark}));
    }
  }
  lines.push_back(export_line(setting));
  return lines;
}

// `at_worst` is the most that the parser may have to say about the line.
bool reads_back_as(const std::string& line, Setting setting, Severity at_worst) {
  setting.origin = {Source::am_set, "", 1};
  setting.context = whole_job;
  setting.extends_callers_value = false;
  const ParsedSet parsed = parse_set(line, {Source::am_set, "", 0}, {});
  return parsed.directives.settings == std::vector{setting} &&
         std::ranges::all_of(parsed.diagnostics,
                             [&](const Diagnostic& said) { return said.severity <= at_worst; });
}

}  // namespace

// The parser is the one authority on quoting, so each spelling is tried against it.
std::optional<std::string> set_line(const Setting& setting) {
  const std::vector<std::string> lines = spellings(setting);
  for (const Severity at_worst : {Severity::note, Severity::warning}) {
    for (const std::string& line : lines) {
      if (!line.ends_with(' ') && reads_back_as(line, setting, at_worst)) {
        return line;
      }
    }
  }
  return std::nullopt;
}

}  // namespace amca
