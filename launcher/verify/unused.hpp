#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "launcher/verify/links.hpp"

// Whether a parameter is for something that the job turned out not to use.
namespace amca::verify {

struct Unused {
  std::string reason;

  // Another placement of the ranks, or a call that the rank program does not make, may use it.
  bool may_serve_elsewhere = false;
};

// What the measured links add to the ranks' states.
struct Traffic {
  Traffic(const std::vector<Link>& links, bool job_ended_well);

  std::set<std::string, std::less<>> transports;
  bool is_known;  // whether those are all that the job uses
  bool over_tcp = false;
  bool within_hosts = false;
  bool between_hosts = false;
};

// Goes by the components that `state` has started.
std::optional<Unused> why_not_started(const std::string& parameter, const State& state);

// Goes by the links too.
std::optional<Unused> why_unused(const std::string& parameter, const State& state,
                                 const Traffic& traffic);

}  // namespace amca::verify
