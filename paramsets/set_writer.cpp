#include "paramsets/set_writer.hpp"

#include "paramsets/set_parser.hpp"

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
  return {name + " = ", name + "=", "--mca " + name + " "};
}

bool reads_back_as(const std::string& line, Setting setting) {
  setting.origin = {Source::am_set, "", 1};
  setting.context = whole_job;
  const ParsedSet parsed = parse_set(line, {Source::am_set, "", 0}, {});
  return parsed.diagnostics.empty() && parsed.directives.settings == std::vector{setting};
}

}  // namespace

// The parser is the one authority on quoting, so each spelling is tried against it.
std::optional<std::string> set_line(const Setting& setting) {
  for (const std::string& opening : openings(setting)) {
    for (const char* mark : {"", "\"", "'"}) {
      std::string line = opening + mark + setting.value + mark;
      if (!line.ends_with(' ') && reads_back_as(line, setting)) {
        return line;
      }
    }
  }
  return std::nullopt;
}

}  // namespace amca
