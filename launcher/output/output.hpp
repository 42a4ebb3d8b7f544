#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace amca {

// Writes to stdout. Throws Failure if it cannot.
void print(std::string_view text);

using TableRow = std::vector<std::string>;

// Columns as wide as their cells. A very long cell pushes its own row only.
std::string table(const std::vector<TableRow>& rows);

// Continues the long cells of `column` on further rows, so that the table fits in `width` if it
// can.
std::vector<TableRow> wrap_column(std::vector<TableRow> rows, std::size_t column,
                                  std::size_t width);

// Adds `text` to `lines` at a terminal's usual width, each line after `indent`.
void append_wrapped(std::string& lines, std::string_view text, std::string_view indent);

}  // namespace amca
