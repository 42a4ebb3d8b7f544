#include "launcher/output/output.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include <cstring>

#include "launcher/os/atomic_file.hpp"
#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

// A reader that has seen enough, such as head, is no failure.
void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text) && errno != EPIPE) {
    throw Failure(std::string("cannot write the output: ") + std::strerror(errno));
  }
}

std::string table(const std::vector<TableRow>& rows) {
  constexpr std::size_t widest = 64;
  constexpr std::size_t gap = 2;
  std::vector<std::size_t> widths;
  for (const TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size() > widest ? 0 : row[i].size());
    }
  }
  std::string text;
  for (const TableRow& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += printable(row[i]);
      line.append(gap + widths[i] - std::min(widths[i], row[i].size()), ' ');
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

void append_wrapped(std::string& lines, std::string_view text, std::string_view indent) {
  constexpr std::size_t width = 80;
  for (text = trim(text); !text.empty();) {
    const std::size_t room = width - indent.size();
    std::size_t cut = text.size() <= room ? text.size() : text.rfind(' ', room);
    cut = cut != std::string_view::npos ? cut : std::min(text.find(' '), text.size());
    lines.append(indent).append(text.substr(0, cut)).append("\n");
    text = trim_left(text.substr(cut));
  }
}

}  // namespace amca
