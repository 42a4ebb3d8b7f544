#include "launcher/output/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include <algorithm>

#include "launcher/os/signals.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

struct LogSettings {
  LogLevel level = LogLevel::warn;
  bool colour = true;
};

LogSettings& log_settings() {
  static LogSettings settings;
  return settings;
}

LogLevel level_of(Severity severity) {
  constexpr std::array<LogLevel, 3> levels = {LogLevel::info, LogLevel::warn, LogLevel::error};
  return levels.at(static_cast<std::size_t>(severity));
}

// The logger's name is the place, so that the line reads like a compiler's.
void write(LogLevel level, std::string_view label, const std::string& place,
           const std::string& message) {
  if (level < log_settings().level) {
    return;
  }
  // A stderr that is closed or full must not end the job.
  const SignalHandler broken_pipe(SIGPIPE, SIG_IGN);
  const SignalHandler file_too_large(SIGXFSZ, SIG_IGN);
  spdlog::logger logger(place, std::make_shared<spdlog::sinks::ansicolor_stderr_sink_st>(
                                   log_settings().colour ? spdlog::color_mode::automatic
                                                         : spdlog::color_mode::never));
  logger.set_level(spdlog::level::debug);
  logger.set_pattern("%n: %^" + std::string(label) + "%$: %v");
  constexpr std::array<spdlog::level::level_enum, 4> levels = {
      spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger.log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(message));
}

std::string place_of(const Diagnostic& diagnostic) {
  if (!diagnostic.origin) {
    return "amca";
  }
  const std::string origin = printable(describe(*diagnostic.origin));
  if (diagnostic.origin->file.empty()) {
    return "amca: " + origin;
  }
  return diagnostic.column > 0 ? origin + ":" + std::to_string(diagnostic.column) : origin;
}

std::pair<std::string_view, int> position_of(const Diagnostic& diagnostic) {
  if (!diagnostic.origin) {
    return {};
  }
  return {diagnostic.origin->file, diagnostic.origin->line};
}

}  // namespace

std::optional<LogLevel> parse_log_level(std::string_view name) {
  constexpr std::array<std::string_view, 4> names = {"debug", "info note", "warn warning", "error"};
  const auto* found = std::ranges::find_if(
      names, [&](std::string_view words) { return has_word(words, lower(name)); });
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<LogLevel>(found - names.begin()));
}

void configure_log(LogLevel level, const Environment& environment) {
  log_settings() = {level, environment.get("NO_COLOR").empty()};
}

bool is_logged(Severity severity) { return level_of(severity) >= log_settings().level; }

void log_diagnostics(Diagnostics diagnostics) {
  std::erase_if(diagnostics, [](const Diagnostic& d) { return !is_logged(d.severity); });
  const std::size_t total = diagnostics.size();
  if (total > limits::printed_diagnostics) {
    std::ranges::stable_sort(diagnostics, std::greater(), &Diagnostic::severity);
    diagnostics.resize(limits::printed_diagnostics);
  }
  std::ranges::stable_sort(diagnostics, {}, position_of);
  for (const Diagnostic& d : diagnostics) {
    write(level_of(d.severity), severity_name(d.severity), place_of(d), full_message(d));
  }
  if (total > diagnostics.size()) {
    write(LogLevel::error, "note", "amca",
          std::to_string(total - diagnostics.size()) + " more messages are not shown");
  }
}

void log_message(Severity severity, const std::string& message) {
  write(level_of(severity), severity_name(severity), "amca", message);
}

void log_debug(const std::string& message) { write(LogLevel::debug, "debug", "amca", message); }

}  // namespace amca
