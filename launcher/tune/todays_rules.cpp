#include "launcher/tune/todays_rules.hpp"

#include <spdlog/fmt/fmt.h>

#include <algorithm>

#include "launcher/os/failure.hpp"
#include "launcher/tune/messages.hpp"
#include "paramsets/catalog/values.hpp"
#include "paramsets/resolve/collective_rules.hpp"
#include "paramsets/resolve/job.hpp"
#include "paramsets/text/file.hpp"

namespace amca::tune {
namespace {

// Null if no source sets the parameter.
const Entry* in_force(const Job& job, const std::string& name) {
  return job.value(name).value_or(ValueInForce()).entry;
}

std::string named(const Entry& entry) {
  return quote(entry.name) + " (" + describe(entry.written.origin) + ")";
}

void refuse_if_switched_off(const Entry& entry, const Job& job) {
  const Entry* dynamic = in_force(job, "coll_tuned_use_dynamic_rules");
  if (dynamic == nullptr || !parse_bool(dynamic->value).value_or(false)) {
    throw Failure(named(entry) +
                  " does nothing today, and the saved set would switch it on; remove it, or add "
                  "coll_tuned_use_dynamic_rules = 1");
  }
}

void take_over_file(const Entry& file, const Version& version, RuleTable& table) {
  const std::string text = read_text_file_if_readable(file.value).value_or("");
  const CollectiveRules read = read_collective_rules(text, version);
  if (read.rejection || read.misreading || text.starts_with("rule-file-version-2") ||
      std::ranges::count(read.rules, 0, &CollectiveRule::line) > 0) {
    throw Failure("the new rules would replace those of " + named(file) +
                  ", and tune can take over only a sound file in the classic format");
  }
  for (const CollectiveRule& rule : read.rules) {
    table.add(std::string(rule.collective->name), rule.ranks, rule.bytes,
              fmt::format("{} {} {}", rule.algorithm, rule.fanout, rule.segment_bytes));
  }
}

// 0 if `entry` forces nothing.
int forced_number(const Entry* entry, const Catalog& catalog) {
  const Parameter* parameter =
      entry == nullptr ? nullptr : catalog.find(Project::ompi, entry->name);
  if (parameter == nullptr) {
    return 0;
  }
  const auto choice = std::ranges::find_if(parameter->choices, [&](const Choice& listed) {
    return same_value(parameter, entry->value, listed.name);
  });
  return choice == parameter->choices.end() ? 0 : choice->number;
}

}  // namespace

TodaysRules todays_rules(const std::vector<Resolved>& settings, const Catalog& catalog) {
  const Job job(settings, {}, catalog, {});
  TodaysRules today;
  if (const Entry* file = in_force(job, "coll_tuned_dynamic_rules_filename");
      file != nullptr && !file->value.empty()) {
    refuse_if_switched_off(*file, job);
    take_over_file(*file, catalog.release().ompi, today.table);
  }
  for (const TunedCollective& collective : tuned_collectives()) {
    const std::string name(collective.name);
    const std::string parameter = forcing_parameter(name);
    const Entry* forced = in_force(job, parameter);
    const int number = forced_number(forced, catalog);
    if (number == 0) {
      continue;
    }
    refuse_if_switched_off(*forced, job);
    if (today.table.has(name)) {
      today.forced_and_ruled.push_back(name);
      continue;
    }
    const auto number_of = [&](const std::string& suffix, std::uint64_t usual) {
      const Entry* entry = in_force(job, parameter + suffix);
      return entry == nullptr ? usual : parse_integer(entry->value).value_or(usual);
    };
    today.table.add(name, 1, 0,
                    fmt::format("{} {} {}", number, number_of("_chain_fanout", fanout),
                                number_of("_segmentsize", 0)));
    today.forced.push_back(name);
  }
  today.han_has_rules = job.gives("coll_han_dynamic_rules_filename") ||
                        job.gives("coll_han_*_global_communicator_module");
  return today;
}

}  // namespace amca::tune
