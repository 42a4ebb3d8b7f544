#include "paramsets/catalog/library_info.hpp"

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

Parameter variable_named(std::string_view name) {
  return {.name = std::string(name), .type = "string", .is_variable = true};
}

void add_help(std::string& help, std::string_view comment) {
  const std::string_view words = trim(comment.substr(1));
  help.append(help.empty() || words.empty() ? "" : " ").append(words);
}

}  // namespace

// A block of comments, then NAME=DEFAULT.
std::vector<Parameter> parse_ucx_info(std::string_view text) {
  std::vector<Parameter> variables;
  std::string help;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with('#')) {
      add_help(help, line);
      continue;
    }
    if (const std::size_t equals = line.find('=');
        line.starts_with("UCX_") && equals != std::string_view::npos) {
      Parameter& variable = variables.emplace_back(variable_named(line.substr(0, equals)));
      variable.default_value = line.substr(equals + 1);
      variable.help = help;
    }
    help.clear();
  }
  return variables;
}

// "# NAME: Type", then its help as comments.
std::vector<Parameter> parse_fi_info(std::string_view text) {
  std::vector<Parameter> variables;
  bool in_entry = false;
  for (const std::string_view line : split_lines(text)) {
    const std::size_t colon = line.find(':');
    if (!in_entry && line.starts_with("# FI_") && colon != std::string_view::npos) {
      variables.push_back(variable_named(line.substr(2, colon - 2)));
      variables.back().type = lower(trim(line.substr(colon + 1)));
      in_entry = true;
    } else if (in_entry && line.starts_with('#')) {
      add_help(variables.back().help, line);
    } else {
      in_entry = false;
    }
  }
  return variables;
}

}  // namespace amca
