#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "launcher/verify/questions.hpp"
#include "launcher/verify/readings.hpp"
#include "launcher/verify/unused.hpp"

namespace amca::verify {

enum class Status : std::uint8_t { applied, differs, idle, unknown };

// The hosts for each reading that is not the expected one.
using Deviations = std::map<Reading, std::vector<std::size_t>>;

// No text in here is a secret's value.
struct CheckedSetting {
  std::string name;
  std::optional<std::string> value;  // as it was asked for, or else as most hosts have it
  int context = whole_job;
  Status status = Status::unknown;
  Deviations deviations{};
};

// All that settings are judged by.
struct Evidence {
  const Questions& questions;
  const Catalog& catalog;
  const Observations& seen;
  std::vector<Group> groups;
  Traffic traffic;
  bool is_complete;  // whether every rank has reported
};

// Each setting that was asked for.
std::vector<CheckedSetting> check_settings(const Evidence& evidence, Diagnostics& findings);

// Completes "..., but ": "h2 has 1, from its override file".
std::string describe_deviations(const Deviations& deviations, const Observations& seen);

// What stands for a secret's value, and for one that differs from it.
std::string secret_reference(const std::string& variable);
constexpr const char* other_secret_value = "(another value)";

// A value for a message.
std::string shown(const std::string& value);

}  // namespace amca::verify
