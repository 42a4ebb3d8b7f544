// Set files, on through the translation and the checks.
#include "paramsets/resolve/idle.hpp"
#include "paramsets/resolve/near_misses.hpp"
#include "paramsets/resolve/resolve.hpp"
#include "paramsets/sets/env_lists.hpp"
#include "paramsets/sets/set_parser.hpp"
#include "paramsets/sets/set_writer.hpp"
#include "test/fuzz/fuzz_target.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca;

void fuzz(std::string_view input) {
  static const std::array catalogs = {test::made_up_catalog(4), test::made_up_catalog(5)};
  const Caller caller{[](std::string_view name) {
    return name.size() == 1 ? std::optional<std::string_view>("a 'b") : std::nullopt;
  }};
  set_description(input);
  for (const Catalog& catalog : catalogs) {
    ParsedSet parsed = parse_set(input, {Source::am_set, "set"}, catalog.version(), caller);
    for (const Setting& setting : parsed.directives.settings) {
      require(set_line(setting).value_or("").find('\n') == std::string::npos);
    }
    const auto settings = expand_env_lists(parsed.directives.settings, parsed.diagnostics);
    std::vector<Resolved> resolved = resolve(settings, catalog, {}, parsed.diagnostics);
    const Job job(resolved, {}, catalog, {Spread::several_hosts, 2});
    for (Resolved& setting : resolved) {
      require(setting.winner.variable().find_first_of("=$ \n") == std::string::npos);
      check_gates(setting.winner, job, parsed.diagnostics);
      check_library_variable(setting.winner, catalog, parsed.diagnostics);
    }
  }
}
