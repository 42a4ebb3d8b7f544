#include "launcher/measure/report_reader.hpp"

#include "launcher/measure/report_lines.hpp"

namespace amca {

void ReportReader::read(std::string_view piece) {
  for (std::size_t end = 0; (end = piece.find('\n')) != std::string_view::npos;
       piece.remove_prefix(end + 1)) {
    read_line(unfinished_line_.append(piece.substr(0, end)));
    unfinished_line_.clear();
  }
  unfinished_line_.append(piece);
}

void ReportReader::read_line(std::string_view line) {
  const std::size_t start = line.find(report_lines::opening);
  if (start == std::string_view::npos) {
    constexpr std::size_t most_bytes = 64 << 10;
    if (other_output_.size() < most_bytes) {
      other_output_.append(line.substr(0, most_bytes)) += '\n';
    }
    return;
  }
  line.remove_prefix(start + report_lines::opening.size());
  const std::size_t blank = line.find(' ');
  const std::size_t end = line.find(report_lines::closing);
  constexpr std::size_t mark_size = std::string_view(" + ").size();
  if (blank == std::string_view::npos || end == std::string_view::npos || end < blank + mark_size) {
    ++damaged_reports_;
    return;
  }
  const auto report = unfinished_reports_.try_emplace(std::string(line.substr(0, blank))).first;
  report->second += line.substr(blank + mark_size, end - blank - mark_size);
  if (line[blank + 1] == report_lines::last) {
    deliver(unfinished_reports_.extract(report).mapped());
  }
}

void ReportReader::deliver(std::string_view text) {
  const auto report = nlohmann::json::parse(text, nullptr, false);
  if (!report.is_object()) {
    ++damaged_reports_;
    return;
  }
  try {
    receiver_(report);
  } catch (const nlohmann::json::exception&) {
    ++damaged_reports_;
  }
}

}  // namespace amca
