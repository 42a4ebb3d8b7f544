#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// How a rank's report, a JSON object, travels through the launcher's output: in lines such as
//
//   @amca 3fa9c1 + {"kind":"star@
//   @amca 3fa9c1 . ted"}@
//
// with a mark for the sender, and '+' on each line but the last. Launchers put tags round a line,
// and mix the lines of all ranks.
namespace amca::report_lines {

constexpr std::string_view opening = "@amca ";
constexpr char closing = '@';
constexpr char more = '+';
constexpr char last = '.';

// Slurm forwards up to 1,024 bytes in one piece.
constexpr std::size_t most_text = 900;

// The lines for the JSON `text`, each with its newline.
inline std::string encode(std::string_view sender, std::string_view text) {
  // These occur only inside JSON's strings. mpirun's XML output would rewrite all but the first.
  constexpr std::string_view reserved = "@&<>";
  constexpr std::string_view escapes = R"(\u0040\u0026\u003c\u003e)";
  constexpr std::size_t escape_size = escapes.size() / reserved.size();
  std::string escaped;
  for (const char& letter : text) {
    const std::size_t at = reserved.find(letter);
    escaped += at == std::string_view::npos ? std::string_view(&letter, 1)
                                            : escapes.substr(at * escape_size, escape_size);
  }
  std::string lines;
  for (std::size_t start = 0; start < escaped.size(); start += most_text) {
    lines.append(opening).append(sender);
    lines += {' ', start + most_text < escaped.size() ? more : last, ' '};
    lines.append(escaped, start, most_text) += {closing, '\n'};
  }
  return lines;
}

}  // namespace amca::report_lines
