#pragma once

#include <string>
#include <vector>

#include "launcher/tune/messages.hpp"
#include "launcher/tune/todays_rules.hpp"
#include "paramsets/model/version.hpp"
#include "paramsets/text/file.hpp"

namespace amca::tune {

// A set and the rules files beside it: site.conf, site.rules and site.han-rules.
struct SavedPaths {
  explicit SavedPaths(const fs::path& set_path);

  fs::path set;
  fs::path rules;
  fs::path han_rules;  // sends the calls that have a rule past han, where that leads
};

struct SetContents {
  std::vector<Decision> rules;
  int ranks;
  const TodaysRules& today;
  const Version& version;
  std::vector<std::string> comments{};
};

// Writes the set last, so that it never names a file that is not there. Throws Failure.
void write_set(const SavedPaths& paths, const SetContents& contents);

}  // namespace amca::tune
