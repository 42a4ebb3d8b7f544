#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "launcher/command_line/option_types.hpp"
#include "launcher/os/subprocess.hpp"
#include "launcher/plan/plan.hpp"

// Options that the commands which run jobs have in common.
namespace amca {

// Such as 90, 90s, 5m or 2h.
struct TimeLimit {
  Seconds seconds{};  // zero for none
};

struct Seed {
  std::uint64_t number = std::random_device()();
};

void validate(boost::any& stored, const std::vector<std::string>& words, TimeLimit* /*type*/,
              int /*overload*/);
void validate(boost::any& stored, const std::vector<std::string>& words, Seed* /*type*/,
              int /*overload*/);

// An allocation is costly, so this finds out before anything runs that `path` cannot be written, or
// is a set that one of `plans` read. Throws Failure.
void refuse_bad_output(const fs::path& path, std::span<const LaunchPlan> plans);

}  // namespace amca
