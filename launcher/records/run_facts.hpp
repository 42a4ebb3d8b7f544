#pragma once

#include <string>
#include <vector>

#include "launcher/plan/plan.hpp"

// What a record says of its run in comments, since no set can replay it.
namespace amca {

struct RunFact {
  std::string name;
  std::string value;
};
using RunFacts = std::vector<RunFact>;

// The final command and the launcher with its version. The set parser knows a record by these two.
RunFacts launcher_facts(const LaunchPlan& plan, const Installation& installation);

// Those, and the date, job, hosts and directory.
RunFacts run_facts(const Request& request, const LaunchPlan& plan, const Installation& installation,
                   const Environment& environment);

// The facts at the top of a record; none for any other text.
RunFacts read_run_facts(std::string_view text);

// Empty where there is none.
std::string fact_named(const RunFacts& facts, std::string_view name);

// Whether the facts are those of a run on `version` whose record has the values of every source.
bool is_whole_run(const RunFacts& facts, const Version& version);

// The batch system's number for this job, or nothing outside one.
std::string job_id(const Environment& environment);

std::string this_host();

}  // namespace amca
