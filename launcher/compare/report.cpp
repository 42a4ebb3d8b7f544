#include "launcher/compare/report.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

#include "launcher/measure/ratio_format.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Status = CandidateStatus;

// One candidate as it is reported, overall or in one row.
struct Figures {
  std::optional<double> median;
  std::optional<Ratio> ratio;

  [[nodiscard]] std::string median_text() const {
    return median ? fmt::format("{:.5g}", *median) : "-";
  }

  void add_to(Json& object) const {
    object["median"] = or_null(median);
    add_ratio(object, ratio);
  }
};

Figures figures_of(const Comparison& comparison, std::size_t candidate,
                   std::optional<std::size_t> row = std::nullopt) {
  const CandidateResult& result = comparison.findings.candidates[candidate];
  std::vector<double> scores(result.runs.size());
  std::ranges::transform(result.runs, scores.begin(), [&](const RowScores& run) {
    return row ? run[*row] : geometric_mean(run);
  });
  const std::optional<Ratio> ratio = row && result.ratio ? result.row_ratios[*row] : result.ratio;
  return {scores.empty() ? std::nullopt : std::optional(median(scores)),
          candidate == baseline ? Ratio() : ratio};
}

std::string status_name(const Comparison& comparison, std::size_t candidate) {
  constexpr std::array names = {"contender", "dropped", "failed", "mixed", "leader", "winner"};
  const Status status = comparison.findings.candidates[candidate].status;
  return candidate == baseline && status != Status::failed
             ? "baseline"
             : names.at(static_cast<std::size_t>(status));
}

std::vector<std::string> failures_of(const Comparison& comparison, std::size_t candidate) {
  std::vector<std::string> failures;
  for (const Run& run : comparison.runs) {
    if (run.slot.candidate == candidate && !run.scores) {
      failures.push_back(run.status);
    }
  }
  return failures;
}

std::string conclusion(const Comparison& comparison) {
  const Findings& findings = comparison.findings;
  if (findings.winner) {
    const Ratio ratio = findings.candidates[*findings.winner].ratio.value_or(Ratio());
    return fmt::format(
        "Winner: {}, at {:.3f} of the baseline's score (95% interval {}) over {} fresh pairs of "
        "runs.",
        printable(comparison.candidates[*findings.winner].label()), ratio.value,
        interval_text(ratio), ratio.pairs);
  }
  const char* why = "no candidate was shown to beat the baseline";
  if (findings.candidates[baseline].status == Status::failed) {
    why = "the baseline does not run";
  } else if (findings.cut_short) {
    why = Runner::interruption() != 0 ? "the comparison was interrupted" : "the budget ran out";
  } else if (std::ranges::count(findings.candidates, Status::mixed, &CandidateResult::status) > 0) {
    why = "no candidate was shown to beat the baseline without losing in some row";
  }
  return fmt::format("Result: no clear winner; {}.", why);
}

std::string scoring(const Comparison& comparison) {
  return fmt::format("Score: {}; {} wins. {} runs, seed {}.", comparison.scorer.description(),
                     comparison.method.higher_wins ? "higher" : "lower", comparison.runs.size(),
                     comparison.method.seed);
}

// The baseline, the last leader, and the others from best to worst.
std::vector<std::size_t> in_order_shown(const Comparison& comparison) {
  const std::vector<CandidateResult>& results = comparison.findings.candidates;
  std::vector<std::size_t> order(results.size());
  std::iota(order.begin(), order.end(), baseline);
  std::ranges::stable_sort(order.begin() + 1, order.end(), {}, [&](std::size_t i) {
    const auto& ratio = results[i].ratio;
    const double cost =
        ratio ? std::pow(ratio->value, comparison.method.higher_wins ? -1 : 1) : HUGE_VAL;
    return std::tuple(results[i].status < Status::leader, results[i].status == Status::failed,
                      cost);
  });
  return order;
}

std::string candidates_table(const Comparison& comparison) {
  std::vector<Ratio> ratios;
  for (const CandidateResult& result : comparison.findings.candidates) {
    ratios.push_back(result.ratio.value_or(Ratio()));
  }
  const RatioColumns columns(ratios);
  std::vector<TableRow> lines = {columns.headings({"RESULT", "RUNS", "MEDIAN"}, "CANDIDATE")};
  for (const std::size_t i : in_order_shown(comparison)) {
    const CandidateResult& result = comparison.findings.candidates[i];
    const std::vector<std::string> failures = failures_of(comparison, i);
    std::string label = comparison.candidates[i].label();
    if (!failures.empty()) {
      label += " (" + failures.front() + ")";
    } else if (result.worse_row) {
      label += " (worse in row " + comparison.scorer.row_keys()[*result.worse_row] + ")";
    }
    const Figures figures = figures_of(comparison, i);
    lines.push_back(
        columns.row({status_name(comparison, i),
                     std::to_string(result.runs.size() + failures.size()), figures.median_text()},
                    figures.ratio, label));
  }
  return table(lines);
}

std::string rows_table(const Comparison& comparison, std::size_t candidate) {
  const RatioColumns columns(comparison.findings.candidates[candidate].row_ratios);
  std::vector<TableRow> lines = {columns.headings({"ROW", "BASELINE", "MEDIAN"}, "CANDIDATE")};
  for (std::size_t row = 0; row < comparison.scorer.row_keys().size(); ++row) {
    const Figures figures = figures_of(comparison, candidate, row);
    lines.push_back(
        columns.row({comparison.scorer.row_keys()[row],
                     figures_of(comparison, baseline, row).median_text(), figures.median_text()},
                    figures.ratio, comparison.candidates[candidate].label()));
  }
  return table(lines);
}

// Rows are shown for a few candidates, the best first, and for any that a row disqualified.
std::string tables(const Comparison& comparison) {
  constexpr int most_shown = 3;
  std::string text;
  int shown = 0;
  for (const std::size_t i : in_order_shown(comparison)) {
    const CandidateResult& result = comparison.findings.candidates[i];
    if (!comparison.scorer.row_keys().empty() && result.ratio &&
        (++shown <= most_shown || result.worse_row)) {
      text += rows_table(comparison, i) + "\n";
    }
  }
  return text + candidates_table(comparison);
}

// What a candidate changes: what its set adds to the baseline, and what it tries.
Json settings_json(const Comparison& comparison, std::size_t candidate) {
  Json settings = Json::object();
  const std::set<FileId>& shared = comparison.plans[baseline].sets_read;
  for (const Resolved& setting : comparison.plans[candidate].settings) {
    const Setting& written = setting.winner.written;
    const bool from_a_set =
        !comparison.candidates[candidate].set.empty() && is_set(written.origin.source);
    const auto status = from_a_set ? file_status(written.origin.file) : std::nullopt;
    if (status && !shared.contains(file_id(*status))) {
      settings[written.name] = written.value;
    }
  }
  for (const Setting& setting : comparison.candidates[candidate].settings) {
    settings[setting.name] = setting.value;
  }
  return settings;
}

Json candidate_json(const Comparison& comparison, std::size_t i) {
  const std::vector<std::string> failures = failures_of(comparison, i);
  Json candidate = {{"label", comparison.candidates[i].label()},
                    {"set", or_null(comparison.candidates[i].set)},
                    {"settings", settings_json(comparison, i)},
                    {"result", status_name(comparison, i)},
                    {"runs", comparison.findings.candidates[i].runs.size() + failures.size()},
                    {"failures", failures}};
  figures_of(comparison, i).add_to(candidate);
  for (std::size_t row = 0; row < comparison.scorer.row_keys().size(); ++row) {
    figures_of(comparison, i, row)
        .add_to(candidate["rows"].emplace_back(Json{{"key", comparison.scorer.row_keys()[row]}}));
  }
  return candidate;
}

}  // namespace

std::string report_text(const Comparison& comparison) {
  return tables(comparison) +
         "\nA ratio compares runs of the same round, so drift cancels; the medians, of all runs, "
         "may differ.\n" +
         scoring(comparison) + "\n" + conclusion(comparison) + "\n";
}

Json report_json(const Comparison& comparison) {
  const auto& winner = comparison.findings.winner;
  Json report = {{"winner", winner ? settings_json(comparison, *winner) : Json()},
                 {"runs", comparison.runs.size()},
                 {"seed", comparison.method.seed},
                 {"complete", !comparison.findings.cut_short},
                 {"candidates", Json::array()}};
  for (std::size_t i = 0; i < comparison.candidates.size(); ++i) {
    report["candidates"].push_back(candidate_json(comparison, i));
  }
  return report;
}

std::vector<std::string> evidence(const Comparison& comparison) {
  std::vector<std::string> lines = {
      conclusion(comparison), "Measured by amca compare " AMCA_VERSION ". " + scoring(comparison)};
  const std::string text = tables(comparison);
  for (const std::string_view line : split_lines(text)) {
    lines.push_back("  " + std::string(line));
  }
  return lines;
}

}  // namespace amca
