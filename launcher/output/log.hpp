#pragma once

#include <cstdint>
#include <string>

#include "paramsets/model/diagnostic.hpp"

namespace amca {

enum class LogLevel : std::uint8_t { debug, info, warn, error };

std::optional<LogLevel> parse_log_level(std::string_view name);

// Messages go to stderr: from warnings up unless told otherwise, and in colour on a terminal.
void set_log_level(LogLevel level);
void switch_colour_off();

bool is_logged(LogLevel level);

// In the order of their files and lines, and no more than limits::printed_diagnostics.
void log_diagnostics(Diagnostics diagnostics);

void log_message(Severity severity, const std::string& message);
void log_debug(const std::string& message);

}  // namespace amca
