#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "launcher/command_line/option_types.hpp"
#include "launcher/command_line/options.hpp"
#include "launcher/os/environment.hpp"

namespace amca {

// What follows a command's options.
enum class Operands : std::uint8_t {
  launch,  // a launcher's line or a command, from the first word that is no option of amca's
  sets,
  other,
};

struct Syntax {
  std::string_view help;
  Operands operands = Operands::other;
  LogLevel usual_log_level = LogLevel::warn;
};

// Parses the words after a command's name: its `own` options into their variables, and those that
// commands share into the result. Sets the log level. Nothing after answering --help. Throws
// Failure.
std::optional<Options> parse_options(std::span<const std::string> words, const Syntax& syntax,
                                     const po::options_description& own,
                                     const Environment& environment);

// What AMCA_STRICT and its like say, which is all there is under a launcher's name. Sets the log
// level. Throws Failure.
Options options_from(const Environment& environment, LogLevel usual_log_level = LogLevel::warn);

// Options that several commands have.
void add_json_option(po::options_description& options, bool& json);
void add_level_option(po::options_description& options, const char* name, const char* other_name,
                      Level& level, const char* help);
void add_from_option(po::options_description& options, std::vector<fs::path>& files);

// Throws Failure if there are more than `most` operands.
void refuse_operands(const Options& options, std::size_t most);

}  // namespace amca
