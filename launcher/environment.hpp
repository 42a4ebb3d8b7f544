#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace amca {

// New values by name; nothing unsets the variable.
using EnvironmentChanges = std::map<std::string, std::optional<std::string>, std::less<>>;

// A view of the variables that amca was started with.
class Environment {
 public:
  struct Variable {
    std::string_view name;
    std::string_view value;
  };

  // `entries` ends in a null pointer, and must outlive this.
  explicit Environment(const char* const* entries);

  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

  // Empty where unset.
  [[nodiscard]] std::string get(std::string_view name) const {
    return std::string(find(name).value_or(""));
  }

  [[nodiscard]] std::span<const Variable> starting_with(std::string_view prefix) const;

  // "NAME=VALUE" for each variable after `changes`.
  [[nodiscard]] std::vector<std::string> entries_after(const EnvironmentChanges& changes) const;

 private:
  std::vector<Variable> by_name_;
  std::vector<std::string_view> entries_;
};

}  // namespace amca
