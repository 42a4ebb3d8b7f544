#include "launcher/compare/report.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>
#include <set>
#include <sstream>

#include "launcher/compare/statistics.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

std::string_view fate_name(const Comparison& comparison, std::size_t candidate) {
  constexpr std::array<std::string_view, 5> names = {"contender", "dropped", "failed", "leader",
                                                     "winner"};
  const Fate fate = comparison.verdict.standings[candidate].fate;
  return candidate == baseline && fate != Fate::failed ? "baseline"
                                                       : names.at(static_cast<std::size_t>(fate));
}

std::vector<std::string> failures_of(const Comparison& comparison, std::size_t candidate) {
  std::vector<std::string> failures;
  for (const Run& run : comparison.runs) {
    if (run.turn.candidate == candidate && !run.score) {
      failures.push_back(run.status);
    }
  }
  return failures;
}

std::string interval_text(const Ratio& ratio) {
  return ratio.has_interval() ? fmt::format("{:.3g} to {:.3g}", ratio.low, ratio.high) : "";
}

// A logarithmic axis with the baseline in its middle, from 1/reach to reach.
std::string plot(const Ratio& ratio, double reach) {
  constexpr long half = 12;
  const auto column = [&](double value) {
    const double offset = std::clamp(std::log(value) / std::log(reach), -1.0, 1.0);
    return static_cast<std::size_t>(half + std::lround(offset * half));
  };
  std::string line(2 * half + 1, ' ');
  const std::size_t length = column(ratio.high) - column(ratio.low) + 1;
  line.replace(column(ratio.low), length, length, '-');
  line[half] = '|';
  line[column(ratio.value)] = 'o';
  return line;
}

std::string conclusion(const Comparison& comparison) {
  const Verdict& verdict = comparison.verdict;
  if (verdict.winner) {
    const Ratio ratio = verdict.standings[*verdict.winner].ratio.value_or(Ratio());
    return fmt::format(
        "Winner: {}, at {:.3f} of the baseline's score (95% interval {}) over {} fresh pairs of "
        "runs.",
        printable(comparison.candidates[*verdict.winner].label()), ratio.value,
        interval_text(ratio), ratio.pairs);
  }
  const char* why = "no candidate was shown to beat the baseline";
  if (verdict.standings[baseline].fate == Fate::failed) {
    why = "the baseline does not run";
  } else if (verdict.cut_short) {
    why = Runner::interruption() != 0 ? "the comparison was interrupted" : "the budget ran out";
  }
  return fmt::format("Result: no clear winner; {}.", why);
}

std::string scoring(const Comparison& comparison) {
  return fmt::format("Score: {}; {} wins. {} runs, seed {}.",
                     comparison.metric.empty() ? "wall time in seconds" : quote(comparison.metric),
                     comparison.higher_wins ? "higher" : "lower", comparison.runs.size(),
                     comparison.seed);
}

std::string standings_table(const Comparison& comparison) {
  const std::vector<Standing>& standings = comparison.verdict.standings;
  std::vector<std::size_t> order(standings.size());
  std::iota(order.begin(), order.end(), baseline);
  std::ranges::stable_sort(order.begin() + 1, order.end(), {}, [&](std::size_t i) {
    const auto& ratio = standings[i].ratio;
    const double cost = ratio ? std::pow(ratio->value, comparison.higher_wins ? -1 : 1) : HUGE_VAL;
    return std::tuple(standings[i].fate < Fate::leader, standings[i].fate == Fate::failed, cost);
  });
  constexpr double least_reach = 1.25;
  double reach = least_reach;
  for (const Standing& standing : standings) {
    const double value = standing.ratio.value_or(Ratio()).value;
    reach = std::max(reach, least_reach * std::max(value, 1 / value));
  }

  std::vector<TableRow> rows = {{"RESULT", "RUNS", "MEDIAN", "RATIO", "95% INTERVAL",
                                 fmt::format("{:<12.2f}1{:>12.2f}", 1 / reach, reach),
                                 "CANDIDATE"}};
  for (const std::size_t i : order) {
    const Standing& standing = standings[i];
    const auto ratio = i == baseline ? Ratio() : standing.ratio;
    const std::vector<std::string> failures = failures_of(comparison, i);
    rows.push_back({std::string(fate_name(comparison, i)),
                    std::to_string(standing.scores.size() + failures.size()),
                    standing.scores.empty() ? "-" : fmt::format("{:.5g}", median(standing.scores)),
                    ratio ? fmt::format("{:.3f}", ratio->value) : "-",
                    ratio ? interval_text(*ratio) : "", ratio ? plot(*ratio, reach) : "",
                    comparison.candidates[i].label() +
                        (failures.empty() ? "" : " (" + failures.front() + ")")});
  }
  return table(rows);
}

// What a candidate changes: what its set adds to the baseline, and what it tries.
Json settings_json(const Comparison& comparison, std::size_t candidate) {
  Json settings = Json::object();
  const std::set<FileId>& common = comparison.plans[baseline].sets_read;
  for (const Resolved& setting : comparison.plans[candidate].settings) {
    const Setting& written = setting.winner.written;
    const bool from_a_set =
        !comparison.candidates[candidate].set.empty() && is_set(written.origin.source);
    const auto status = from_a_set ? file_status(written.origin.file) : std::nullopt;
    if (status && !common.contains(file_id(*status))) {
      settings[written.name] = written.value;
    }
  }
  for (const Setting& setting : comparison.candidates[candidate].settings) {
    settings[setting.name] = setting.value;
  }
  return settings;
}

Json candidate_json(const Comparison& comparison, std::size_t i) {
  const Standing& standing = comparison.verdict.standings[i];
  const auto ratio = i == baseline ? Ratio() : standing.ratio;
  const std::vector<std::string> failures = failures_of(comparison, i);
  return {{"label", comparison.candidates[i].label()},
          {"set", or_null(comparison.candidates[i].set)},
          {"settings", settings_json(comparison, i)},
          {"result", fate_name(comparison, i)},
          {"runs", standing.scores.size() + failures.size()},
          {"failures", failures},
          {"median", standing.scores.empty() ? Json() : Json(median(standing.scores))},
          {"ratio", ratio ? Json(ratio->value) : Json()},
          {"interval", ratio && ratio->has_interval() ? Json{ratio->low, ratio->high} : Json()}};
}

}  // namespace

std::string report_text(const Comparison& comparison) {
  return standings_table(comparison) + "\n" + scoring(comparison) + "\n" + conclusion(comparison) +
         "\n";
}

Json report_json(const Comparison& comparison) {
  const auto& winner = comparison.verdict.winner;
  Json report = {{"winner", winner ? settings_json(comparison, *winner) : Json()},
                 {"runs", comparison.runs.size()},
                 {"seed", comparison.seed},
                 {"complete", !comparison.verdict.cut_short},
                 {"candidates", Json::array()}};
  for (std::size_t i = 0; i < comparison.candidates.size(); ++i) {
    report["candidates"].push_back(candidate_json(comparison, i));
  }
  return report;
}

// A label starts with a name or with "set", so a spreadsheet never takes one for a formula.
std::string report_csv(const Comparison& comparison) {
  std::ostringstream csv;
  csv << "run,phase,round,candidate,score,seconds,status\n";
  std::size_t number = 0;
  for (const Run& run : comparison.runs) {
    csv << ++number << ',' << phase_name(run.turn.phase) << ',' << run.turn.round << ','
        << std::quoted(comparison.candidates[run.turn.candidate].label(), '"', '"') << ','
        << (run.score ? fmt::format("{}", *run.score) : "") << ',' << run.elapsed.count() << ','
        << std::quoted(run.status, '"', '"') << '\n';
  }
  return csv.str();
}

std::vector<std::string> evidence(const Comparison& comparison) {
  std::vector<std::string> lines = {
      conclusion(comparison), "Measured by amca compare " AMCA_VERSION ". " + scoring(comparison)};
  const std::string standings = standings_table(comparison);
  for (const std::string_view line : split_lines(standings)) {
    lines.push_back("  " + std::string(line));
  }
  return lines;
}

}  // namespace amca
