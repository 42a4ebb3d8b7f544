#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace amca {

// New values by name; nothing unsets the variable.
struct EnvironmentChanges : std::map<std::string, std::optional<std::string>, std::less<>> {
  using map::map;

  // Unless the variable has been given a new value.
  void unset(const std::string& name) { try_emplace(name); }
};

// The "NAME=VALUE" strings for a new program.
struct EnvironmentEntries {
  std::vector<std::string> added;
  std::vector<std::string_view> inherited{};  // amca's own, not copied; a '\0' follows each
};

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

  // In the order of their names.
  [[nodiscard]] std::span<const Variable> starting_with(std::string_view prefix) const;

  [[nodiscard]] EnvironmentEntries entries_after(const EnvironmentChanges& changes) const;

 private:
  std::vector<std::string_view> entries_;
  std::vector<Variable> variables_;  // in the order of their names
};

}  // namespace amca
