#include "launcher/tune/tune_options.hpp"

#include <algorithm>
#include <set>

#include "launcher/command_line/option_parser.hpp"
#include "paramsets/catalog/values.hpp"
#include "paramsets/text/text.hpp"

namespace amca::tune {
namespace {

constexpr Bytes largest_max_size = Bytes{256} << 20;

// Takes MPI_Bcast too.
std::optional<CollectiveList> parse_collectives(const std::string& text) {
  std::set<std::string> names;
  for (const std::string_view word : split(text, ", ")) {
    const std::string name = lower(word);
    names.insert(name.substr(name.starts_with("mpi_") ? 4 : 0));
  }
  const bool all = names.erase("all") > 0;
  CollectiveList list{{}};
  for (const TunedCollective& collective : tuned_collectives()) {
    if (names.erase(std::string(collective.name)) > 0 || all) {
      list.chosen.push_back(&collective);
    }
  }
  return names.empty() && !list.chosen.empty() ? std::optional(list) : std::nullopt;
}

std::optional<MessageSize> parse_size(const std::string& text) {
  const auto bytes = static_cast<Bytes>(parse_integer(text).value_or(0));
  return bytes >= element_bytes && bytes <= largest_max_size ? std::optional(MessageSize{bytes})
                                                             : std::nullopt;
}

}  // namespace

std::vector<const TunedCollective*> usual_collectives() {
  std::vector<const TunedCollective*> usual;
  for (const TunedCollective& collective : tuned_collectives()) {
    if (collective.key != RuleKey::unusable) {
      usual.push_back(&collective);
    }
  }
  return usual;
}

po::options_description describe(TuneOptions& options) {
  po::options_description own;
  auto add = own.add_options();
  add("save", po::value(&options.save)->value_name("SET"),
      "write the set here, and its rules beside it");
  add("collectives", po::value(&options.collectives)->value_name("LIST"),
      "such as allreduce,bcast, or all; by default not allgatherv, alltoallv, exscan, gather, scan "
      "and scatter, "
      "where one rule would hold for every message size");
  add("max-size", po::value(&options.max_size)->value_name("BYTES"),
      "the largest message to measure (default: 1m)");
  add("same-types", po::bool_switch(&options.same_types),
      "also try algorithms that fail if the ranks of one call pass different datatypes");
  add("seed", po::value(&options.seed)->value_name("N"),
      "for the order of the calls (default: random)");
  add("timeout", po::value(&options.timeout)->value_name("TIME"),
      "for a job that makes no progress: 90, 90s, 5m (default: at least 10 s, once it has "
      "started)");
  add("budget", po::value(&options.budget)->value_name("TIME"), "for all jobs");
  add_json_option(own, options.json);
  return own;
}

void validate(boost::any& stored, const std::vector<std::string>& words, CollectiveList* /*type*/,
              int /*overload*/) {
  std::vector<std::string_view> names(tuned_collectives().size());
  std::ranges::transform(tuned_collectives(), names.begin(), &TunedCollective::name);
  store_parsed(stored, words, parse_collectives, "all, or a list from " + join(names, ", "));
}

void validate(boost::any& stored, const std::vector<std::string>& words, MessageSize* /*type*/,
              int /*overload*/) {
  store_parsed(stored, words, parse_size, "a size from 4 to 256m, such as 65536 or 64k");
}

}  // namespace amca::tune
