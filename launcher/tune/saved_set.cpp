#include "launcher/tune/saved_set.hpp"

#include <spdlog/fmt/fmt.h>

#include "launcher/os/atomic_file.hpp"
#include "launcher/os/failure.hpp"
#include "paramsets/releases/collectives.hpp"
#include "paramsets/sets/set_writer.hpp"
#include "paramsets/text/file.hpp"
#include "paramsets/text/text.hpp"

namespace amca::tune {
namespace {

// han's format has one more level than tuned's.
constexpr std::string_view han_level = "1 # topological levels\n2 # the whole communicator\n";

// In 6.0.0a1, tuned takes a communicator size as the end of its rules' range, and not as the start.
constexpr Releases may_shift_communicator_sizes = since_ompi({6});

std::string parameter_line(const std::string& name, const std::string& value) {
  const auto line = set_line({Kind::parameter, std::nullopt, name, value, {}});
  if (!line) {
    throw Failure("a set cannot name the file " + quote(value));
  }
  return *line + "\n";
}

// `factor` turns a block's size into the size by which the table's reader looks rules up.
void add_rule(RuleTable& table, const Decision& rule, int ranks, int factor,
              const std::string& action) {
  const RuleKey key = tuned_collective(rule.collective).key;
  if (key == RuleKey::none || key == RuleKey::unusable) {
    table.change(rule.collective, ranks, 0, RuleTable::no_end, action);
    return;
  }
  const Bytes from = rule.sizes.front().bytes * factor;
  table.change(rule.collective, ranks, from, rule.upper_end.bytes > 0 ? 2 * from : from + 1,
               action);
}

// Algorithms keep their numbers within a series such as 5.0, but Open MPI promises no more.
std::string with_release_guard(const std::string& lines, const Version& version) {
  const std::string series = fmt::format("{}.{}", version.major, version.minor);
  return fmt::format(
      "[ompi={0}]\n{1}\n[ompi<{0}]\n{2}\n[ompi>{0}]\n{2}", series, lines,
      fmt::format("--warn \"these rules are for the algorithm numbers of Open MPI {}, and are not "
                  "applied; run amca tune again\"\n",
                  series));
}

}  // namespace

SavedPaths::SavedPaths(const fs::path& set_path) : set(set_path) {
  fs::path stem = set_path;
  if (stem.extension() == ".conf") {
    stem.replace_extension();
  }
  rules = stem.string() + ".rules";
  han_rules = stem.string() + ".han-rules";
}

void write_set(const SavedPaths& paths, const SetContents& contents) {
  RuleTable tuned = contents.today.table;
  RuleTable han("han");
  for (const Decision& rule : contents.rules) {
    const Algorithm& algorithm = rule.algorithm;
    const bool times_ranks = tuned_collective(rule.collective).key == RuleKey::block_times_ranks;
    add_rule(tuned, rule, contents.ranks, times_ranks ? contents.ranks : 1,
             fmt::format("{} {} {} # {}", algorithm.number, fanout, algorithm.segment_bytes,
                         algorithm.name));
    if (rule.bypasses_han) {
      add_rule(han, rule, contents.ranks, 1, "tuned");
    }
  }

  std::string lines = parameter_line("coll_tuned_use_dynamic_rules", "1") +
                      parameter_line("coll_tuned_dynamic_rules_filename", base_name(paths.rules));
  for (const std::string& collective : contents.today.forced) {
    lines += "# What was forced is now in the rules file, wherever nothing faster was found.\n" +
             parameter_line(forcing_parameter(collective), "0");
  }
  if (!han.empty()) {
    lines += parameter_line("coll_han_use_dynamic_file_rules", "1") +
             parameter_line("coll_han_dynamic_rules_filename", base_name(paths.han_rules));
  }
  std::string comments;
  for (const std::string& comment : contents.comments) {
    comments += std::string(trim_right("# " + printable(comment))) + "\n";
  }

  const std::string origin =
      "# Written by amca tune, with " + printable(base_name(paths.set)) + ".\n";
  write_users_file(paths.rules,
                   origin +
                       "# A rule is: from this many bytes, algorithm, fan-out, segment size.\n"
                       "# Algorithm 0 is Open MPI's own choice.\n" +
                       tuned.text({}, may_shift_communicator_sizes.contains(contents.version)));
  if (!han.empty()) {
    write_users_file(paths.han_rules, origin + "# A rule is: from this many bytes, component.\n" +
                                          han.text(han_level));
  }
  write_users_file(paths.set, comments + "\n" + with_release_guard(lines, contents.version));
}

}  // namespace amca::tune
