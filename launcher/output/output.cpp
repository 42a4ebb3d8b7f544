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

namespace {

constexpr std::size_t gap = 2;

std::vector<std::size_t> column_widths(const std::vector<TableRow>& rows) {
  constexpr std::size_t widest = 64;
  std::vector<std::size_t> widths;
  for (const TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size() > widest ? 0 : row[i].size());
    }
  }
  return widths;
}

// After a separator if there is one, and never inside a character of several bytes.
std::size_t place_to_break(std::string_view text, std::size_t room) {
  if (text.size() <= room) {
    return text.size();
  }
  if (const std::size_t separator = text.find_last_of(",:/ ", room - 1);
      separator != std::string_view::npos && separator > 0) {
    return separator + 1;
  }
  while (room < text.size() && (static_cast<unsigned char>(text[room]) & 0xC0U) == 0x80U) {
    ++room;
  }
  return room;
}

}  // namespace

std::vector<TableRow> wrap_column(std::vector<TableRow> rows, std::size_t column,
                                  std::size_t width) {
  constexpr std::size_t least_room = 12;
  const std::vector<std::size_t> widths = column_widths(rows);
  std::size_t taken = 0;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    taken += i == column ? 0 : widths[i] + gap;
  }
  const std::size_t room = std::max(least_room, width - std::min(width, taken));
  std::vector<TableRow> wrapped;
  for (TableRow& row : rows) {
    const std::string cell = column < row.size() ? row[column] : "";
    wrapped.push_back(std::move(row));
    for (std::string_view rest = cell; !rest.empty();) {
      TableRow& line =
          rest.size() == cell.size() ? wrapped.back() : wrapped.emplace_back(column + 1);
      line[column] = rest.substr(0, place_to_break(rest, room));
      rest.remove_prefix(line[column].size());
    }
  }
  return wrapped;
}

std::string table(const std::vector<TableRow>& rows) {
  const std::vector<std::size_t> widths = column_widths(rows);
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
