#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "paramsets/model/setting.hpp"

namespace amca {

// One `-am LIST` or `--tune LIST`.
struct SetList {
  std::string names;
  bool tune = false;
  Origin origin;
};

// What a command line, an environment or a set file asks for, in the order written.
struct Directives {
  std::vector<SetList> sets;
  std::vector<Setting> settings;
};

// The options that give sets and settings. They mean the same before a launcher, among its
// options and in a set file.
struct SettingOption {
  enum class Action : std::uint8_t { am, tune, parameter, variable, launcher_variable };

  std::string_view name;
  Action action;
  std::optional<Project> project{};

  [[nodiscard]] std::size_t arity() const { return action == Action::parameter ? 2 : 1; }
  [[nodiscard]] std::string_view operands() const;
};

std::span<const SettingOption> setting_options();

// Takes the option's name without its dashes.
const SettingOption* find_setting_option(std::string_view name);

struct BadDirective : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// These throw BadDirective for a name or a value that no parameter or variable can have.
void add_option(Directives& directives, const SettingOption& option,
                std::span<const std::string> arguments, const Origin& origin);
void add_setting(Directives& directives, Setting setting);

// Turns `name = a,b` into `name -= a,b`. Throws BadDirective unless the value is such a list.
Setting as_removal(Setting setting);

// Reads NAME or NAME=VALUE.
Setting parse_variable(std::string_view text, const Origin& origin);

bool is_name_character(char c);
bool is_valid_name(std::string_view name);

}  // namespace amca
