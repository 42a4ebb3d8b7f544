#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paramsets/model/setting.hpp"

namespace amca {

enum class Severity : std::uint8_t { note, warning, error };

std::string_view severity_name(Severity severity);

struct Diagnostic {
  Severity severity = Severity::error;
  std::string message;
  std::optional<Origin> origin{};
  std::string name{};        // the parameter or variable concerned
  std::string suggestion{};  // what was probably meant
  int column = 0;
};

using Diagnostics = std::vector<Diagnostic>;

Diagnostic diagnose(Severity severity, const Setting& setting, std::string message,
                    std::string suggestion = {});

// For errors about single settings from the sources where faults only warn.
void lower_errors_to_warnings(Diagnostics& diagnostics);

// Several plans that read one file each find its faults.
void drop_repeats(Diagnostics& diagnostics);

// The message with its suggestion.
std::string full_message(const Diagnostic& diagnostic);

bool any_at_least(const Diagnostics& diagnostics, Severity severity);

}  // namespace amca
