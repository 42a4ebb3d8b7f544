#include "launcher/output/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include <algorithm>

#include "launcher/os/signals.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

namespace level = spdlog::level;

// For the note that says how many messages were left out, which no log level may hide.
constexpr level::level_enum always = level::critical;

level::level_enum level_of(LogLevel own) {
  constexpr std::array levels = {level::debug, level::info, level::warn, level::err};
  return levels.at(static_cast<std::size_t>(own));
}

level::level_enum level_of(Severity severity) {
  constexpr std::array levels = {level::info, level::warn, level::err};
  return levels.at(static_cast<std::size_t>(severity));
}

// The level in a compiler's words.
class SeverityFlag : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    const bool is_note = message.level == level::info || message.level == always;
    const spdlog::string_view_t name = is_note ? "note" : level::to_string_view(message.level);
    line.append(name.data(), name.data() + name.size());
  }

  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<SeverityFlag>();
  }
};

using Sink = spdlog::sinks::ansicolor_stderr_sink_st;

// A line reads "PLACE: SEVERITY: MESSAGE". The place is given as spdlog's source file.
spdlog::logger make_logger() {
  auto formatter = std::make_unique<spdlog::pattern_formatter>("", spdlog::pattern_time_type::utc);
  formatter->add_flag<SeverityFlag>('*').set_pattern("%g: %^%*%$: %v");
  auto sink = std::make_shared<Sink>();
  sink->set_color(always, sink->green);
  sink->set_formatter(std::move(formatter));
  spdlog::logger logger("amca", std::move(sink));
  logger.set_level(level::warn);
  return logger;
}

spdlog::logger& logger() {
  static spdlog::logger logger = make_logger();
  return logger;
}

void write(level::level_enum at, const std::string& place, const std::string& message) {
  // A stderr that is closed or full must not end the job.
  const SignalHandler broken_pipe(SIGPIPE, SIG_IGN);
  const SignalHandler file_too_large(SIGXFSZ, SIG_IGN);
  logger().log({place.c_str(), 1, ""}, at, spdlog::string_view_t(message));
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

void set_log_level(LogLevel level) { logger().set_level(level_of(level)); }

void switch_colour_off() {
  static_cast<Sink&>(*logger().sinks().front()).set_color_mode(spdlog::color_mode::never);
}

bool is_logged(LogLevel level) { return logger().should_log(level_of(level)); }

void log_diagnostics(Diagnostics diagnostics) {
  // The limit is on the messages that are shown.
  std::erase_if(diagnostics,
                [](const Diagnostic& d) { return !logger().should_log(level_of(d.severity)); });
  const std::size_t total = diagnostics.size();
  if (total > limits::printed_diagnostics) {
    std::ranges::stable_sort(diagnostics, std::greater(), &Diagnostic::severity);
    diagnostics.resize(limits::printed_diagnostics);
  }
  std::ranges::stable_sort(diagnostics, {}, position_of);
  for (const Diagnostic& d : diagnostics) {
    write(level_of(d.severity), place_of(d), full_message(d));
  }
  if (total > diagnostics.size()) {
    write(always, "amca",
          std::to_string(total - diagnostics.size()) + " more messages are not shown");
  }
}

void log_message(Severity severity, const std::string& message) {
  write(level_of(severity), "amca", message);
}

void log_debug(const std::string& message) { write(level::debug, "amca", message); }

}  // namespace amca
