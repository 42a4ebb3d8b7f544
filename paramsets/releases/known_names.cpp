#include "paramsets/releases/known_names.hpp"

#include <algorithm>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Names are separated by blanks, and may end in '*'.
struct Unlisted {
  Releases releases;
  Project project;
  std::string_view names;
};

constexpr auto unlisted = std::to_array<Unlisted>({
    // Registered once a rank is running, some of them for each interface.
    {every_release, Project::ompi,
     "async_mpi_finalize async_mpi_init btl_self_flags btl_tcp_bandwidth_* btl_tcp_latency_* "
     "btl_uct_atomic_flags btl_uct_flags "
     "ompi_timing opal_event_include opal_common_ofi_provider_exclude "
     "opal_common_ofi_provider_include opal_common_ofi_verbose opal_common_ucx_devices "
     "opal_common_ucx_opal_mem_hooks opal_common_ucx_progress_iterations opal_common_ucx_tls "
     "opal_common_ucx_verbose"},
    {with_orte, Project::ompi,
     "dss_buffer_initial_size dss_buffer_threshold_size dss_buffer_type ft_cr_enabled "
     "ompi_cr_verbose opal_cr_debug_sigpipe opal_cr_enable_timer opal_cr_enable_timer_barrier "
     "opal_cr_is_tool opal_cr_signal opal_cr_timer_target_rank opal_cr_tmp_dir opal_cr_verbose "
     "orte_app_num orte_app_rank orte_ess_node_rank orte_hnp_uri orte_local_daemon_uri "
     "orte_num_nodes orte_num_restarts orte_strip_prefix pls_rsh_agent pmix_server_uri"},
    {with_prrte, Project::ompi,
     "base_help_aggregate event_base_verbose event_external_include opal_event_verbose"},
    {with_prrte, Project::prte,
     "bind_to bindto hwloc_base_bind_to_core hwloc_base_bind_to_socket "
     "hwloc_base_use_hwthreads_as_cpus hwloc_default_binding_policy hwloc_default_cpu_list "
     "hwloc_default_mem_alloc_policy hwloc_default_mem_bind_failure_action hwloc_use_topo_file "
     "pls_ssh_agent prteif_base_verbose prteif_base_do_not_resolve prteif_base_retain_loopback "
     "iof_base_output_limit pmix_allow_client_clones pmix_generate_distances "
     "pmix_hwloc_shared_memory pmix_no_foreign_tools pmix_remote_connections "
     "pmix_require_pid_match pmix_server_uri pmix_server_verbose pmix_session_server "
     "pmix_system_controller pmix_system_server pmix_tool_support pmix_wait_for_server"},

    // Only in some builds.
    {with_orte, Project::ompi,
     "btl_openib_hca_param_files btl_openib_ib_cq_size btl_openib_ib_max_inline_data "
     "btl_openib_ib_mtu btl_openib_ib_pkey_val btl_openib_ib_psn "
     "btl_openib_warn_no_hca_params_found btl_openib_want_fork_support "
     "opal_common_verbs_want_fork_support opal_common_verbs_warn_nonexistent_if btl_self_cuda_* "
     "btl_tcp_cuda_* btl_vader_cuda_* mpi_common_cuda_* opal_common_cuda_*"},
    {since_ompi({6}), Project::ompi, "btl_uct_*"},  // for each device that a rank finds
    {since_ompi({6}), Project::ompi, "datatype_consolidate_threshold opal_datatype_*"},
    {every_release, Project::ompi,
     "mpi_ddt_* mpi_spc_attach mpi_spc_dump_enabled opal_cuda_verbose opal_ddt_verbose "
     "opal_debug_threads opal_progress_debug opal_warn_on_missing_libcuda oshmem_*"},

    // Set by mpirun for its ranks, and so inherited by whatever a rank starts.
    {every_release, Project::ompi,
     "PREFIXES cpu_type initial_wdir mpi_oversubscribe num_procs "
     "shmem_RUNTIME_QUERY_hint"},
    {with_orte, Project::ompi, "orte_bound_at_launch orte_launch"},
    {every_release, Project::ompi, "orte_precondition_transports"},

    // Each project has its own copy of the MCA's base.
    {with_prrte, Project::prte, "hwloc_base_verbose mca_base_*"},
});

// Names that do nothing in the given releases, apart from those of whole components.
struct Absent {
  Releases releases;
  std::string_view names;
};

constexpr auto absent = std::to_array<Absent>({
    {every_release,
     "btl_openib_eager_rdma_mpool btl_openib_rd_low btl_openib_rd_num btl_openib_rd_rsv "
     "btl_openib_rd_win btl_openib_use_srq btl_sm_fifo_size btl_sm_num_fifos btl_sm_use_knem "
     "mca_base_component_distill_checkpoint_ready mpi_paffinity_alone mpool_base_use_mem_hooks "
     "oob_tcp_disable_family oob_tcp_listen_mode opal_cr_allow_opal_only opal_cr_use_thread "
     "opal_paffinity_alone orte_abort_timeout orte_forward_job_control orte_notifier "
     "orte_process_binding rml_wrapper"},
    {with_prrte,
     "btl_vader_bandwidth btl_vader_get_* btl_vader_latency btl_vader_min_rdma_pipeline_size "
     "btl_vader_put_* btl_vader_rdma_pipeline_* dss_* ft_cr_enabled mpi_common_cuda_* "
     "opal_common_cuda_* iof_base_redirect_app_stderr_to_stdout odls_base_sigkill_timeout "
     "odls_default_maxfd ompi_cr_verbose opal_cr_* orte_base_user_debugger orte_coll_transports "
     "orte_cpu_model orte_cpu_type orte_create_session_dirs orte_daemon_spin orte_debug* "
     "orte_display_devel_alloc orte_do_not_barrier orte_do_not_launch "
     "orte_enable_instant_on_support orte_fwd_mpirun_port orte_hostname_alias_index "
     "orte_hostname_cutoff orte_leave_session_attached orte_map_stddiag_* orte_mgmt_transports "
     "orte_no_vm orte_output_debugger_proctable orte_report_events orte_retain_aliases orte_server "
     "orte_soft_locations orte_startup_timeout orte_xml_file orte_xterm osc_rdma_mtls "
     "plm_slurm_warning pmix_ext3x_* rmaps_base_display_diffable_map rmaps_base_topology "
     "rmaps_dist_device rmaps_rank_file_physical"},
    {with_orte,
     "btl_base_warn_peer_error btl_sm_atomic_flags display hwloc_default_mem_bind_failure_action "
     "io_ompio_pipeline_buffer_size mpi_comm_verbose mpi_compat_mpi3 mpi_ft_* "
     "mpi_pmix_connect_timeout mtl_ofi_disable_hmem ompi_display_comm opal_max_thread_in_progress "
     "osc_sm_priority output pml_base_check_pml pml_wrapper prte_bind_progress_thread_reqd "
     "prte_do_not_resolve prte_fwd_environment prte_hetero_nodes prte_pmix_verbose "
     "prte_progress_thread_cpus prte_set_default_slots_override prte_silence_shared_fs rtos "
     "runtime_options state_base_*"},
    {since_ompi({6}), "fcoll_vulcan_num_groups fcoll_vulcan_write_chunksize"},
    {until_ompi({6}),
     "coll_tuned_verbose io_ompio_use_accelerator_buffers mca_base_event_* "
     "opal_common_ofi_accelerator_rank"},
    {since_prrte({4}),
     "grpcomm_direct_priority prte_hetero_nodes ras_slurm_config_file "
     "ras_slurm_dyn_allocate_timeout ras_slurm_enable_dyn_alloc ras_slurm_rolling_alloc"},
    {until_prrte({4}),
     "prte_max_msg_size prte_override_param_file prte_param_files prte_uniform_nodes"},
});

bool among(std::string_view names, std::string_view name) {
  for (auto star = names.find('*'); star != std::string_view::npos;
       star = names.find('*', star + 1)) {
    const std::size_t start = names.rfind(' ', star) + 1;
    if (name.starts_with(names.substr(start, star - start))) {
      return true;
    }
  }
  return has_word(names, name);
}

}  // namespace

std::optional<Project> unlisted_project(std::optional<Project> project, std::string_view name,
                                        const Release& release) {
  for (const Unlisted& row : unlisted) {
    // An unknown mca_base_ name is Open MPI's, unless the user says otherwise.
    const bool eligible = project ? project == row.project
                                  : row.project == Project::ompi || !name.starts_with("mca_base_");
    if (eligible && row.releases.contains(release) && among(row.names, name)) {
      return row.project;
    }
  }
  return std::nullopt;
}

std::optional<Project> known_project(std::optional<Project> project, std::string_view name,
                                     const Catalog& catalog) {
  if (const Parameter* parameter = catalog.find(project, name)) {
    return parameter->project;
  }
  return unlisted_project(project, name, catalog.release());
}

std::vector<std::string_view> unlisted_names(const Release& release) {
  std::vector<std::string_view> names;
  for (const Unlisted& row : unlisted) {
    for (const std::string_view name : split(row.names, " ")) {
      if (row.releases.contains(release) && !name.ends_with('*')) {
        names.push_back(name);
      }
    }
  }
  return names;
}

bool is_of_another_release(std::string_view written, std::string_view name,
                           const Release& release) {
  if (!release.ompi.is_known()) {
    return false;
  }
  if (const Framework* framework = framework_of(name)) {
    const std::string_view component = framework->component_of(name);
    if (!framework->exists_in(release) ||
        (!component.empty() && !framework->has(component, release))) {
      return true;
    }
  }
  return std::ranges::any_of(absent, [&](const Absent& row) {
    return row.releases.contains(release) && (among(row.names, written) || among(row.names, name));
  });
}

}  // namespace amca
