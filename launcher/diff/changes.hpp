#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paramsets/catalog/catalog.hpp"

namespace amca {

// What one side of a diff gives a parameter or a variable.
struct Value {
  std::string text;
  const Parameter* parameter = nullptr;  // its type decides which texts mean the same
  std::optional<Origin> origin{};        // nothing for a built-in default
};

// By project and name, in the terms of one release for both sides.
using Values = std::map<std::pair<std::string, std::string>, Value>;

// The winners among `settings`, which are lowest rank first.
Values values_of_settings(std::vector<Setting> settings, const Catalog& terms);

// The values that an installation gives a job which sets nothing: those of `files`, or else the
// built-in ones.
Values values_of_installation(const Catalog& catalog, const std::vector<Setting>& files,
                              const Catalog& terms);

struct Change {
  std::string project;
  std::string name;
  std::optional<Value> a;
  std::optional<Value> b;

  [[nodiscard]] const Parameter* parameter() const;
  [[nodiscard]] std::optional<int> level() const;
};

bool mean_the_same(const std::string& name, const Value& a, const Value& b);

// Also lists what only one side has.
std::vector<Change> changed_values(const Values& a, const Values& b);

// The components that only one installation has, as "framework/component" with their versions.
std::vector<Change> changed_components(const Catalog& a, const Catalog& b, const Catalog& terms);

}  // namespace amca
