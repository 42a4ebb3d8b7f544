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
  [[nodiscard]] std::vector<Variable> starting_with(std::string_view prefix) const;

  [[nodiscard]] EnvironmentEntries entries_after(const EnvironmentChanges& changes) const;

 private:
  [[nodiscard]] std::span<const Variable> candidates(std::string_view prefix) const;

  std::span<const char* const> entries_;
  mutable std::vector<Variable> variables_;
  mutable std::size_t searches_ = 0;
};

}  // namespace amca
