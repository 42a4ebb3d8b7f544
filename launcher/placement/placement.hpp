#pragma once

#include <optional>
#include <vector>

#include "launcher/command_line/mpirun_line.hpp"
#include "paramsets/model/entry.hpp"
#include "paramsets/releases/traits.hpp"

namespace amca {

// Open MPI 5 refuses a binding that is wider than the mapping, and maps by core unless told.
void fit_mapping_to_binding(std::vector<Resolved>& settings, const MpirunLine& line,
                            Diagnostics& diagnostics);

// What Open MPI 4 calls ranking by core is `fill` on 5, which it refuses beside a mapping by slot
// or node. There `slot` gives the same order.
void fit_ranking_to_mapping(std::vector<Resolved>& settings, MpirunLine& line);

struct JobOption {
  std::string_view name;
  std::string argument;
  std::string_view separator;  // see MpirunLine::add_for_job()
};

// The option that has `entry`'s effect, where the parameter would be ignored or refused.
std::optional<JobOption> option_for(const Entry& entry, const std::vector<Resolved>& settings,
                                    const MpirunLine& line, const Traits& traits);

}  // namespace amca
