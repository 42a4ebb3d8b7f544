#include "paramsets/releases/renames.hpp"

#include <algorithm>
#include <iterator>

#include "paramsets/catalog/values.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr Project ompi = Project::ompi;
constexpr Project prte = Project::prte;

constexpr auto renames = std::to_array<Rename>({
    mapping_policy,
    binding_policy,
    ranking_policy,
    cpu_list,
    default_hostfile,
    launch_agent,
    {"hwloc_base_mem_alloc_policy", "hwloc_default_mem_alloc_policy"},
    {"hwloc_base_topo_file", "hwloc_use_topo_file"},
    {"rmaps_base_inherit", "rmaps_default_inherit"},
    {"orte_abort_on_non_zero_status", "state_base_error_non_zero_exit"},
    {"orte_report_launch_progress", "state_base_show_launch_progress"},
    {"orte_fork_agent", "odls_base_exec_agent"},
    {"oob_tcp_if_include", "prte_if_include", prte, "oob_tcp_include"},
    {"oob_tcp_if_exclude", "prte_if_exclude", prte, "oob_tcp_exclude"},
    {"plm_rsh_force_rsh", "plm_ssh_force_ssh"},
    {"plm_rsh_assume_same_shell", "plm_ssh_assume_same_shell", prte,
     "orte_assume_same_shell prte_assume_same_shell"},
    {"routed_radix", "rml_base_radix"},
    {"ess_base_stream_buffering", "ompi_stream_buffering", ompi},
    {"orte_base_help_aggregate", "base_help_aggregate", ompi},
    {"orte_precondition_transports", "orte_precondition_transports", ompi},  // Omni-Path's key
    {"btl_vader_single_copy_mechanism", "smsc", ompi, "btl_sm_single_copy_mechanism"},
});

// For the names that have no row above.
constexpr auto prefix_renames = std::to_array<Rename>({
    {"btl_vader_", "btl_sm_", ompi},
    {"io_romio321_", "io_romio341_", ompi},
    {"plm_rsh_", "plm_ssh_"},
    {"orte_", "prte_"},
});

// A parameter of Open MPI 4 that stands for one value of a policy. "{}" takes its own value;
// without that, it is a switch.
struct Shorthand {
  std::string_view names;
  const Rename* policy;
  std::string_view value;
};

constexpr auto shorthands = std::to_array<Shorthand>({
    {"hwloc_base_bind_to_core", &binding_policy, "core"},
    {"hwloc_base_bind_to_socket", &binding_policy, "socket"},
    {"rmaps_base_bycore", &mapping_policy, "core"},
    {"rmaps_base_bynode", &mapping_policy, "node"},
    {"rmaps_base_byslot", &mapping_policy, "slot"},
    {"rmaps_ppr_pernode rmaps_base_pernode", &mapping_policy, "ppr:1:node"},
    {"rmaps_ppr_n_pernode rmaps_base_n_pernode", &mapping_policy, "ppr:{}:node"},
    {"rmaps_ppr_n_persocket rmaps_base_n_persocket", &mapping_policy, "ppr:{}:socket"},
    {"rmaps_ppr_pattern rmaps_base_pattern", &mapping_policy, "ppr:{}"},
    {"orte_rankfile rmaps_rank_file_path", &mapping_policy, "rankfile:file={}"},
});

constexpr auto fold_rows = std::to_array<Fold>({
    {"rmaps_base_oversubscribe", mapping_policy.v5, "oversubscribe"},
    {"rmaps_base_no_oversubscribe", mapping_policy.v5, "nooversubscribe"},
    {"rmaps_base_no_schedule_local", mapping_policy.v5, "nolocal"},
    {"hwloc_base_use_hwthreads_as_cpus", mapping_policy.v5, "hwtcpus"},
    {"rmaps_base_cpus_per_proc", mapping_policy.v5, "pe=", "", "rmaps_base_cpus_per_rank"},
    {"orte_display_alloc", "display", "allocation", "alloc", "ras_base_display_alloc"},
    {"rmaps_base_display_map", "display", "map"},
    {"rmaps_base_display_devel_map", "display", "map-devel"},
    {"rmaps_base_display_topo_with_map", "display", "topo"},
    {"hwloc_base_report_bindings", "display", "bind", "bindings"},
    {"orte_tag_output", "output", "tag"},
    {"orte_timestamp_output", "output", "timestamp"},
    {"orte_xml_output", "output", "xml"},
    {"orte_output_filename", "output", "dir=", "directory="},
});

// Words in the values of parameters. A word that starts with '=' stands for the whole value.
struct ValueRename {
  std::string_view parameters;
  std::string_view v4;
  std::string_view v5;
  Generation only_to = Generation::unknown;
};

constexpr std::string_view policies =
    "rmaps_base_mapping_policy rmaps_default_mapping_policy hwloc_base_binding_policy "
    "hwloc_default_binding_policy";
constexpr std::string_view ranking = "rmaps_base_ranking_policy rmaps_default_ranking_policy";
constexpr std::string_view single_copy = "btl_vader_single_copy_mechanism smsc";

constexpr auto value_renames = std::to_array<ValueRename>({
    {"btl", "vader", "sm"},
    {"io", "romio321", "romio341"},
    {"plm", "rsh", "ssh"},
    {"ras", "tm", "pbs"},
    {"orte_launch_agent prte_launch_agent", "=orted", "=prted"},
    {policies, "socket", "package"},
    {ranking, "=core", "=fill"},
    {ranking, "=hwthread", "=fill"},
    {single_copy, "=emulated", "=^cma,knem,xpmem"},
    {single_copy, "=none", "=^cma,knem,xpmem"},
    {single_copy, "=emulated", "=^cma", Generation::v4},
    {"mca_base_component_show_load_errors", "=0", "=none", Generation::v4},
    {"mca_base_component_show_load_errors", "=1", "=all", Generation::v4},
});

// The first row that has `name` in one of the `columns`.
template <typename Rows, typename... Columns>
const typename Rows::value_type* find_row(const Rows& rows, std::string_view name,
                                          Columns... columns) {
  const auto* found = std::ranges::find_if(
      rows, [&](const auto& row) { return (has_word(row.*columns, name) || ...); });
  return found == rows.end() ? nullptr : found;
}

Renamed under(const Rename& row, std::string_view rest, std::string value, Generation generation) {
  return {generation == Generation::v5 ? row.v5_project : ompi,
          std::string(row.name_in(generation)) + std::string(rest), std::move(value)};
}

// A switch with a value that is neither true nor false keeps it, for the checks to find.
std::string expand(const Shorthand& shorthand, const std::string& value) {
  std::string text(shorthand.value);
  const std::size_t hole = text.find("{}");
  if (value.empty() || (hole == std::string::npos ? parse_bool(value) == false : value == "0")) {
    return {};
  }
  if (hole == std::string::npos) {
    return parse_bool(value) ? text : text + "=" + value;
  }
  return text.replace(hole, 2, value);
}

std::string replace_word(const std::string& value, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t start = 0; start <= value.size();) {
    const std::size_t end = std::min(value.find_first_of(",:^", start), value.size());
    const std::string_view word = std::string_view(value).substr(start, end - start);
    result.append(word.size() == from.size() && lower(word) == from ? to : word)
        .append(value, end, 1);
    start = end + 1;
  }
  return result;
}

}  // namespace

std::span<const Fold> folds() { return fold_rows; }

const Fold* find_fold(std::string_view v4_name) {
  return find_row(fold_rows, v4_name, &Fold::v4, &Fold::v4_synonym);
}

bool is_word_list(std::string_view name) { return name == "display" || name == "output"; }

std::optional<Renamed> rename(std::string_view name, const std::string& value,
                              Generation generation) {
  if (generation == Generation::unknown) {
    return std::nullopt;
  }
  if (const Fold* fold = find_fold(name); fold != nullptr || is_word_list(name)) {
    return Renamed{generation == Generation::v5 ? prte : ompi,
                   std::string(fold != nullptr ? fold->v4 : name), value};
  }
  if (const Shorthand* shorthand = find_row(shorthands, name, &Shorthand::names)) {
    Renamed renamed = under(*shorthand->policy, "", expand(*shorthand, value), generation);
    renamed.shorthand = true;
    return renamed;
  }
  if (const Rename* row = find_row(renames, name, &Rename::v4, &Rename::v5, &Rename::synonyms)) {
    return under(*row, "", value, generation);
  }
  for (const Rename& row : prefix_renames) {
    for (const std::string_view prefix : {row.v4, row.v5}) {
      if (name.starts_with(prefix)) {
        return under(row, name.substr(prefix.size()), value, generation);
      }
    }
  }
  return std::nullopt;
}

std::string rename_value(std::string_view name, const std::string& value, Generation generation) {
  for (const ValueRename& row : value_renames) {
    if (generation == Generation::unknown || !has_word(row.parameters, name) ||
        (row.only_to != Generation::unknown && row.only_to != generation)) {
      continue;
    }
    const auto [from, to] =
        generation == Generation::v5 ? std::pair(row.v4, row.v5) : std::pair(row.v5, row.v4);
    if (!from.starts_with('=')) {
      return replace_word(value, from, to);
    }
    if (lower(value) == from.substr(1)) {
      return std::string(to.substr(1));
    }
  }
  return value;
}

std::vector<std::string_view> renamed_names() {
  std::vector<std::string_view> names;
  const auto add = [&](std::string_view words) {
    std::ranges::copy(split(words, " "), std::back_inserter(names));
  };
  for (const Rename& row : renames) {
    add(row.v4);
    add(row.v5);
  }
  for (const Shorthand& shorthand : shorthands) {
    add(shorthand.names);
  }
  for (const Fold& fold : fold_rows) {
    add(fold.v4);
  }
  return names;
}

}  // namespace amca
