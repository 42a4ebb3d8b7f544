#pragma once

#include <cstdint>
#include <string>

#include "launcher/os/environment.hpp"
#include "paramsets/model/diagnostic.hpp"

namespace amca {

enum class LogLevel : std::uint8_t { debug, info, warn, error };

std::optional<LogLevel> parse_log_level(std::string_view name);

// Messages go to stderr. Until there is one, logging costs nothing.
void configure_log(LogLevel level, const Environment& environment);

bool is_logged(Severity severity);

// In the order of their files and lines, and no more than limits::printed_diagnostics.
void log_diagnostics(Diagnostics diagnostics);

void log_message(Severity severity, const std::string& message);
void log_debug(const std::string& message);

}  // namespace amca
