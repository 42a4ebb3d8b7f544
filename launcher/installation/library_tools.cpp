#include "launcher/installation/library_tools.hpp"

#include "paramsets/catalog/library_info.hpp"

namespace amca {
namespace {

// Setting up its memory hooks would take UCX as long as all of ompi_info's work.
constexpr const char* memory_hooks = "UCX_MEM_EVENTS";

}  // namespace

std::vector<Command> library_tool_commands(const fs::path& folder, const Environment& environment) {
  // The tools show the caller's values in place of the defaults.
  EnvironmentChanges changes;
  for (const std::string_view prefix : {"UCX_", "FI_"}) {
    for (const auto& variable : environment.starting_with(prefix)) {
      changes[std::string(variable.name)] = std::nullopt;
    }
  }
  changes[memory_hooks] = "no";

  std::vector<Command> commands;
  for (const auto& [name, option] : {std::pair("ucx_info", "-f"), std::pair("fi_info", "-e")}) {
    if (const std::string path = (folder / name).string(); file_status(path)) {
      commands.push_back({path, {path, option}, environment.entries_after(changes)});
    }
  }
  return commands;
}

std::vector<Parameter> library_variables_in(const Outcome& outcome) {
  if (outcome.stopped || outcome.status != 0) {
    return {};
  }
  std::vector<Parameter> variables = parse_ucx_info(outcome.output);
  for (Parameter& variable : variables) {
    if (variable.name == memory_hooks) {
      variable.default_value = "y";
    }
  }
  return variables.empty() ? parse_fi_info(outcome.output) : variables;
}

}  // namespace amca
