#pragma once

#include <cstddef>

// What amca refuses to read. docs/manual.md states these to users.
namespace amca::limits {

constexpr std::size_t mebibyte = std::size_t{1024} * 1024;

constexpr std::size_t file_bytes = 8 * mebibyte;
constexpr std::size_t total_bytes = 32 * mebibyte;
constexpr std::size_t file_lines = 250'000;
constexpr std::size_t settings = 100'000;
constexpr std::size_t sets = 4096;
constexpr std::size_t includes = 16384;
constexpr std::size_t include_depth = 64;
constexpr std::size_t nested_defaults = 16;
constexpr std::size_t checked_sections = 256;
constexpr std::size_t pattern_bytes = 1024;
constexpr std::size_t name_bytes = 255;
constexpr std::size_t value_bytes = 131071;  // Linux's limit for a whole variable, with 4 KiB pages
constexpr std::size_t spawned_variables = 1000;  // their names share one word of an ssh line
constexpr std::size_t syntax_errors = 1000;
constexpr std::size_t suggestions = 10'000;
constexpr std::size_t printed_diagnostics = 50;

}  // namespace amca::limits
