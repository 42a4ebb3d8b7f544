#include "launcher/command_line/placement_options.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "paramsets/releases/renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view mapping_name = mapping_policy.old_name;
constexpr std::string_view binding_name = binding_policy.old_name;

constexpr auto placement_rows = std::to_array<PlacementOption>({
    {"map-by mapby", mapping_name, "{}"},
    {"bycore", mapping_name, "core"},
    {"bynode", mapping_name, "node"},
    {"byslot", mapping_name, "slot"},
    {"pernode", mapping_name, "ppr:1:node"},
    {"N npernode", mapping_name, "ppr:{}:node"},
    {"npersocket", mapping_name, "ppr:{}:socket"},
    {"ppr", mapping_name, "ppr:{}"},
    {"rankfile rf", "orte_rankfile", "{}"},
    {"bind-to bindto", binding_name, "{}"},
    {"bind-to-core", binding_name, "core"},
    {"bind-to-socket", binding_name, "socket"},
    {"rank-by rankby", ranking_policy.old_name, "{}"},
    {"cpu-list cpu-set", cpu_list.old_name, "{}"},
    {"cpus-per-proc cpus-per-rank", "rmaps_base_cpus_per_proc", "{}"},
    {"use-hwthread-cpus", "hwloc_base_use_hwthreads_as_cpus", "1"},
    {"nolocal", "rmaps_base_no_schedule_local", "1"},
    {"oversubscribe", "rmaps_base_oversubscribe", "1"},
    {"nooversubscribe", "rmaps_base_no_oversubscribe", "1"},
});

}  // namespace

std::string PlacementOption::value_for(const MpirunOption& option) const {
  return boost::replace_all_copy(std::string(value), "{}", option.argument());
}

std::span<const PlacementOption> placement_options() { return placement_rows; }

std::string placement_value(const MpirunOption& option) {
  const auto* row = std::ranges::find_if(placement_rows, [&](const PlacementOption& candidate) {
    return has_word(candidate.names, option.name);
  });
  return row == placement_rows.end() ? "" : row->value_for(option);
}

}  // namespace amca
