// Collective rules files, in the formats of each release.
#include "paramsets/resolve/collective_rules.hpp"
#include "test/fuzz/fuzz_target.hpp"

using namespace amca;

void fuzz(std::string_view input) {
  for (const char* version : {"4.1.4", "5.0.7", "6.0.0"}) {
    const CollectiveRules read = read_collective_rules(input, parse_version(version));
    require(!read.rejection || read.rules.empty());
    require(!read.rejection || read.rejection->reason.find('\n') == std::string::npos);
    for (const CollectiveRule& rule : read.rules) {
      require(find_collective(rule.collective->name) == rule.collective);
    }
  }
}
