#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <unordered_map>

namespace amca {

// Picks the ranks' reports (launcher/rank/report_lines.hpp) out of a job's output as it arrives.
class ReportReader {
 public:
  // Gets each whole report, an object. If it throws a JSON exception, the report counts as damaged.
  using Receiver = std::function<void(const nlohmann::json&)>;

  explicit ReportReader(Receiver receiver) : receiver_(std::move(receiver)) {}

  // Takes the next piece of the output, which may end anywhere.
  void read(std::string_view piece);

  // The start of what the launcher and Open MPI printed themselves, in whole lines.
  [[nodiscard]] const std::string& other_output() const { return other_output_; }

  [[nodiscard]] std::size_t damaged_reports() const { return damaged_reports_; }

 private:
  void read_line(std::string_view line);
  void deliver(std::string_view text);

  Receiver receiver_;
  std::string unfinished_line_;
  std::unordered_map<std::string, std::string> unfinished_reports_;  // by sender
  std::string other_output_;
  std::size_t damaged_reports_ = 0;
};

}  // namespace amca
