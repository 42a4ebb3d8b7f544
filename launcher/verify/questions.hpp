#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "launcher/plan/plan.hpp"

namespace amca::verify {

// What the job was asked to have.
struct Questions {
  std::vector<Entry> settings;  // without the lines of Open MPI's own files

  // The variables that are forwarded by name or come from a private file, with their values. Ranks
  // report only a digest of these, and no value is ever printed.
  std::map<std::string, std::string> secrets{};

  std::set<std::string> exported{};  // the library variables that are set here
};

Questions questions_for(const LaunchPlan& plan, const Environment& environment);

// Whether a rank can tell if `entry` held. The others are for the launcher and its daemons.
bool is_for_ranks(const Entry& entry);

// The request for the rank program.
nlohmann::json rank_request(const Questions& questions);

}  // namespace amca::verify
