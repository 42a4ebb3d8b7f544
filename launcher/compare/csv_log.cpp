#include "launcher/compare/csv_log.hpp"

#include <spdlog/fmt/fmt.h>

#include <iomanip>
#include <utility>

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// A spreadsheet would run text that starts like a formula. Labels and statuses never do.
std::string as_text(const std::string& key) {
  return key.find_first_of("=+-@") == 0 ? "'" + key : key;
}

}  // namespace

CsvLog::CsvLog(std::string path, bool with_rows) : path_(std::move(path)), with_rows_(with_rows) {
  if (!path_.empty()) {
    file_.open(path_);
    file_ << "run,phase,round,candidate,score,seconds,status" << (with_rows ? ",row\n" : "\n")
          << std::flush;
  }
  check();
}

void CsvLog::add_last_run(const Comparison& comparison) {
  const SignalHandler broken_pipe(SIGPIPE, SIG_IGN);
  const Run& run = comparison.runs.back();
  const auto add_line = [&](const std::string& score, const std::string& key) {
    file_ << comparison.runs.size() << ',' << phase_name(run.slot.phase) << ',' << run.slot.round
          << ',' << std::quoted(comparison.candidates[run.slot.candidate].label(), '"', '"') << ','
          << score << ',' << run.elapsed.count() << ',' << std::quoted(run.status, '"', '"');
    if (with_rows_) {
      file_ << ',' << std::quoted(as_text(key), '"', '"');
    }
    file_ << '\n';
  };
  add_line(run.scores ? fmt::format("{}", geometric_mean(*run.scores)) : "", "");
  for (std::size_t row = 0; run.scores && row < comparison.scorer.row_keys().size(); ++row) {
    add_line(fmt::format("{}", run.scores->at(row)), comparison.scorer.row_keys()[row]);
  }
  file_.flush();
}

void CsvLog::check() const {
  if (!path_.empty() && !file_) {
    throw Failure("cannot write " + quote(path_));
  }
}

}  // namespace amca
