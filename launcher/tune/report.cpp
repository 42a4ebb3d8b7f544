#include "launcher/tune/report.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <span>

#include "launcher/measure/ratio_format.hpp"
#include "launcher/measure/runner.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/text/text.hpp"

namespace amca::tune {
namespace {

// From the smallest size up. After a crash, they may have been made in another order.
std::vector<Decision> decisions_for(const TunedCollective& collective, const Tuning& tuning) {
  std::vector<Decision> decisions = tuning.decisions;
  std::erase_if(decisions, [&](const Decision& d) { return d.collective != collective.name; });
  std::ranges::sort(decisions, {}, [](const Decision& d) { return d.sizes.front().bytes; });
  return decisions;
}

bool reaches_next_size(const Decision& decision) {
  return decision.verdict == Verdict::confirmed && decision.upper_end.bytes > 0;
}

std::string algorithm_text(const Decision& decision) {
  const Algorithm& algorithm = decision.algorithm;
  return algorithm.name +
         (algorithm.segment_bytes > 0 ? fmt::format(", segments of {}", algorithm.segment_bytes)
                                      : "") +
         (decision.bypasses_han ? ", not han" : "") +
         (tuned_collective(decision.collective).key == RuleKey::unusable ? ", at all sizes" : "") +
         (decision.verdict == Verdict::proposed ? " (not confirmed)" : "");
}

void add_rows(std::vector<TableRow>& rows, const std::vector<Decision>& decisions,
              const RatioColumns& columns) {
  const std::size_t rows_before = rows.size();
  for (const Decision& decision : decisions) {
    for (const SizeResult& size : decision.sizes) {
      if (decision.verdict != Verdict::no_gain) {
        rows.push_back(columns.row(
            {decision.collective,
             reaches_next_size(decision) ? fmt::format("{}-{}", size.bytes, 2 * size.bytes - 1)
                                         : std::to_string(size.bytes),
             fmt::format("{:.2f} us", size.seconds * 1e6)},
            size.ratio, algorithm_text(decision)));
      }
    }
  }
  if (rows.size() == rows_before && !decisions.empty()) {
    const Bytes largest = decisions.back().sizes.back().bytes;
    rows.push_back(
        columns.row({decisions.front().collective,
                     largest > 0 ? fmt::format("{}-{}", element_bytes, largest) : "0", ""},
                    std::nullopt, "no gain"));
  }
}

Json size_json(const Decision& decision, const SizeResult& size) {
  const bool has_rule = decision.verdict != Verdict::no_gain;
  Json entry = {{"bytes", size.bytes},
                {"algorithm", has_rule ? Json(decision.algorithm.name) : Json()}};
  add_ratio(entry, has_rule ? size.ratio : Ratio());
  entry["segment_bytes"] = has_rule ? decision.algorithm.segment_bytes : 0;
  entry["baseline_us"] = size.seconds * 1e6;
  entry["confirmed"] = decision.verdict == Verdict::confirmed;
  entry["up_to_next_size"] = reaches_next_size(decision);
  return entry;
}

}  // namespace

std::string findings_text(const Tuning& tuning) {
  std::vector<Ratio> ratios;
  for (const Decision& decision : tuning.decisions) {
    std::ranges::transform(decision.sizes, std::back_inserter(ratios), &SizeResult::ratio);
  }
  const RatioColumns columns(ratios);
  std::vector<TableRow> rows = {columns.headings({"COLLECTIVE", "BYTES", "TODAY"}, "ALGORITHM")};
  for (const TunedCollective& collective : tuned_collectives()) {
    add_rows(rows, decisions_for(collective, tuning), columns);
  }
  std::string text = table(rows);
  for (const auto& [collective, algorithm, reason] : tuning.rejections) {
    text += algorithm.empty()
                ? fmt::format("Gave up {}, which fails as it is: {}.\n", collective, reason)
                : fmt::format("Rejected {} {}: {}.\n", collective, algorithm, reason);
  }
  return text;
}

std::string layout_text(const JobLayout& layout) {
  constexpr std::size_t most_named = 8;
  const std::size_t hosts = layout.hosts.size();
  return printable(
      fmt::format("{} ranks on {}{}", layout.ranks,
                  join(std::span(layout.hosts).first(std::min(hosts, most_named)), ", "),
                  hosts > most_named ? fmt::format(" and {} more hosts", hosts - most_named) : ""));
}

std::string conclusion(const Tuning& tuning, const std::string& saved, Seconds elapsed) {
  std::string text;
  if (!tuning.decisions.empty()) {
    text = fmt::format("Measured {} in {:.1f} s. A ratio is the new time over today's.\n",
                       layout_text(tuning.layout), elapsed.count());
  }
  if (!tuning.complete) {
    text += Runner::interruption() != 0 ? "The tuning was interrupted.\n" : "The budget ran out.\n";
  }
  if (!saved.empty()) {
    const std::size_t rules = tuning.with(Verdict::confirmed).size();
    return text + fmt::format("Saved {} rule{} in {}. Put it first in -am.\n", rules,
                              rules == 1 ? "" : "s", printable(saved));
  }
  return text + (tuning.complete ? "No algorithm was shown to be faster, so nothing was written.\n"
                                 : "Nothing was written.\n");
}

Json report_json(const Tuning& tuning, const std::string& saved, Seconds elapsed) {
  Json report = {{"collectives", Json::array()}, {"seconds", elapsed.count()},
                 {"complete", tuning.complete},  {"saved", or_null(saved)},
                 {"hosts", tuning.layout.hosts}, {"rejected", Json::array()}};
  for (const TunedCollective& collective : tuned_collectives()) {
    Json sizes = Json::array();
    for (const Decision& decision : decisions_for(collective, tuning)) {
      for (const SizeResult& size : decision.sizes) {
        sizes.push_back(size_json(decision, size));
      }
    }
    if (!sizes.empty()) {
      report["collectives"].push_back(
          {{"name", collective.name}, {"ranks", tuning.layout.ranks}, {"sizes", sizes}});
    }
  }
  for (const auto& [collective, algorithm, reason] : tuning.rejections) {
    report["rejected"].push_back(
        {{"collective", collective}, {"algorithm", or_null(algorithm)}, {"reason", reason}});
  }
  return report;
}

}  // namespace amca::tune
