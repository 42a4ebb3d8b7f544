#include "paramsets/releases/renames.hpp"

#include <algorithm>
#include <iterator>

#include "paramsets/catalog/values.hpp"
#include "paramsets/releases/frameworks.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr auto renames = std::to_array<Rename>({
    mapping_policy,
    binding_policy,
    ranking_policy,
    cpu_list,
    default_hostfile,
    {"plm_rsh_agent", "plm_ssh_agent", "orte_rsh_agent pls_rsh_agent prte_ssh_agent pls_ssh_agent"},
    {"hwloc_base_mem_alloc_policy", "hwloc_default_mem_alloc_policy"},
    {"hwloc_base_topo_file", "hwloc_use_topo_file"},
    {"rmaps_base_inherit", "rmaps_default_inherit"},
    {"orte_abort_on_non_zero_status", "state_base_error_non_zero_exit"},
    {"orte_report_launch_progress", "state_base_show_launch_progress"},
    {"orte_max_restarts", "state_base_max_restarts"},
    {"orte_enable_recovery", "state_base_recoverable"},
    {"orte_fork_agent", "odls_base_exec_agent"},
    {"orte_precondition_transports", "orte_precondition_transports"},  // not prte_, as others are
    {"oob_tcp_if_include", "prte_if_include", "oob_tcp_include"},
    {"oob_tcp_if_exclude", "prte_if_exclude", "oob_tcp_exclude"},
    {"plm_rsh_force_rsh", "plm_ssh_force_ssh"},
    {"plm_rsh_assume_same_shell", "plm_ssh_assume_same_shell",
     "orte_assume_same_shell prte_assume_same_shell"},
    {"routed_radix", "rml_base_radix"},
    {"ess_base_stream_buffering", "ompi_stream_buffering"},
    {"orte_base_help_aggregate", "base_help_aggregate"},
    {"btl_vader_single_copy_mechanism", "smsc", "btl_sm_single_copy_mechanism"},
    {"btl_vader_knem_dma_min", "smsc_knem_dma_min", "btl_sm_knem_dma_min"},
    {"btl_vader_log_align", "smsc_xpmem_log_align", "btl_sm_log_align"},
    {"mpi_common_cuda_event_max", "pml_ob1_accelerator_events_max"},
});

// For the names that have no row above: a new start, and for some only before certain ends.
struct PrefixRename {
  Rename start;
  std::string_view ends{};
};

constexpr auto prefix_renames = std::to_array<PrefixRename>({
    {{"btl_vader_", "btl_sm_"}},
    {{"io_romio321_", "io_romio341_"}},
    {{"plm_rsh_", "plm_ssh_"}},
    {{"oob_tcp_", "prte_", "", since_prrte({4})},
     "static_ipv4_ports dynamic_ipv4_ports static_ipv6_ports dynamic_ipv6_ports "
     "disable_ipv4_family "
     "disable_ipv6_family keepalive_time keepalive_intvl keepalive_probes max_recon_attempts "
     "peer_limit peer_retries retry_delay sndbuf rcvbuf"},
    {{"orte_", "prte_"}},
    {{"coll_cuda_", "coll_accelerator_", "", since_ompi({6})}},
    {{"mpi_accelerator_rocm_", "accelerator_rocm_", "", since_ompi({6})}},
});

// Every BTL has these.
constexpr auto btl_suffix_renames = std::to_array<Rename>({
    {"_cuda_eager_limit", "_accelerator_eager_limit"},
    {"_cuda_rdma_limit", "_accelerator_rdma_limit"},
    {"_cuda_max_send_size", "_accelerator_max_send_size"},
});

// A parameter of ORTE that stands for one value of a policy. "{}" takes its own value;
// without that, it is a switch.
struct Shorthand {
  std::string_view name;
  const Rename* policy;
  std::string_view value;
  std::string_view synonyms{};

  [[nodiscard]] bool has_name(std::string_view other) const { return other == name; }
};

constexpr auto shorthands = std::to_array<Shorthand>({
    {"hwloc_base_bind_to_core", &binding_policy, "core"},
    {"hwloc_base_bind_to_socket", &binding_policy, "socket"},
    {"rmaps_base_bycore", &mapping_policy, "core"},
    {"rmaps_base_bynode", &mapping_policy, "node"},
    {"rmaps_base_byslot", &mapping_policy, "slot"},
    {"rmaps_ppr_pernode", &mapping_policy, "ppr:1:node", "rmaps_base_pernode"},
    {"rmaps_ppr_n_pernode", &mapping_policy, "ppr:{}:node", "rmaps_base_n_pernode"},
    {"rmaps_ppr_n_persocket", &mapping_policy, "ppr:{}:socket", "rmaps_base_n_persocket"},
    {"rmaps_ppr_pattern", &mapping_policy, "ppr:{}", "rmaps_base_pattern"},
    {"orte_rankfile", &mapping_policy, "rankfile:file={}", "rmaps_rank_file_path"},
});

constexpr auto fold_rows = std::to_array<Fold>({
    {"rmaps_base_oversubscribe", mapping_policy.new_name, "oversubscribe"},
    {"rmaps_base_no_oversubscribe", mapping_policy.new_name, "nooversubscribe"},
    {"rmaps_base_no_schedule_local", mapping_policy.new_name, "nolocal"},
    {"hwloc_base_use_hwthreads_as_cpus", mapping_policy.new_name, "hwtcpus"},
    {"rmaps_base_cpus_per_proc", mapping_policy.new_name, "pe=", "", "rmaps_base_cpus_per_rank"},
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

// The row whose name or synonym is `name`.
template <typename Rows>
const typename Rows::value_type* find_row(const Rows& rows, std::string_view name) {
  const auto* found = std::ranges::find_if(
      rows, [&](const auto& row) { return row.has_name(name) || has_word(row.synonyms, name); });
  return found == rows.end() ? nullptr : found;
}

// The name in `release`, or nothing if no row has it.
std::optional<std::string> name_in(const Release& release, std::string_view name) {
  if (const Rename* row = find_row(renames, name)) {
    return std::string(row->name_in(release));
  }
  std::optional<std::string> renamed;
  for (const auto& [row, ends] : prefix_renames) {
    const std::string_view start = name.starts_with(row.old_name) ? row.old_name : row.new_name;
    if (!renamed && name.starts_with(start) &&
        (ends.empty() || has_word(ends, name.substr(start.size())))) {
      renamed = concat({row.name_in(release), name.substr(start.size())});
    }
  }
  for (const Rename& row : btl_suffix_renames) {
    const std::string_view end = name.ends_with(row.old_name) ? row.old_name : row.new_name;
    if (name.starts_with("btl_") && name.ends_with(end)) {
      const std::string whole = renamed.value_or(std::string(name));
      renamed = concat(
          {std::string_view(whole).substr(0, whole.size() - end.size()), row.name_in(release)});
    }
  }
  return renamed;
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

}  // namespace

std::span<const Fold> folds() { return fold_rows; }

const Fold* find_fold(std::string_view old_name) { return find_row(fold_rows, old_name); }

bool is_word_list(std::string_view name) { return name == "display" || name == "output"; }

std::optional<Renamed> rename(std::string_view name, const std::string& value,
                              const Release& release) {
  if (!release.ompi.is_known()) {
    return std::nullopt;
  }
  const auto as = [&](std::string_view new_name, std::string new_value, bool shorthand) {
    return Renamed{project_of(new_name, release), std::string(new_name), std::move(new_value),
                   shorthand};
  };
  if (const Fold* fold = find_fold(name); fold != nullptr || is_word_list(name)) {
    return as(fold != nullptr ? fold->old_name : name, value, false);
  }
  if (const Shorthand* shorthand = find_row(shorthands, name)) {
    return as(shorthand->policy->name_in(release), expand(*shorthand, value), true);
  }
  const std::optional<std::string> new_name = name_in(release, name);
  return new_name ? std::optional(as(*new_name, value, false)) : std::nullopt;
}

std::vector<std::string_view> renamed_names() {
  std::vector<std::string_view> names;
  const auto add = [&](std::string_view words) {
    std::ranges::copy(split(words, " "), std::back_inserter(names));
  };
  for (const Rename& row : renames) {
    add(row.old_name);
    add(row.new_name);
  }
  for (const Shorthand& shorthand : shorthands) {
    add(shorthand.name);
    add(shorthand.synonyms);
  }
  for (const Fold& fold : fold_rows) {
    add(fold.old_name);
  }
  return names;
}

}  // namespace amca
