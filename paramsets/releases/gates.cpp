#include "paramsets/releases/gates.hpp"

namespace amca {
namespace {

using enum Verdict;
using Test = Condition::Test;
using Text = std::string_view;

constexpr Condition off(Text name = "") { return {Test::off, name}; }
constexpr Condition lists(Text words) { return {Test::lists, "", words}; }
constexpr Condition given(Text pattern) { return {Test::given, pattern}; }
constexpr Condition outranked(Text name, Text rival) { return {Test::outranked, name, rival}; }
constexpr Condition left_out(Text list, Text name) { return {Test::left_out, list, name}; }
constexpr Condition usable(Text list, Text name) { return {Test::usable, list, name}; }
constexpr Condition only(Text list, Text names) { return {Test::only, list, names}; }
constexpr Condition registered(Text name = "") { return {Test::registered, name}; }
constexpr Condition built_with(Text name = "") { return {Test::built_with, name}; }
constexpr Condition option(Text name) { return {Test::option, name}; }
constexpr Condition fewer_ranks(Text than) { return {Test::fewer_ranks, than}; }
constexpr Condition one_host{Test::one_host};
constexpr Condition several_hosts{Test::several_hosts};
constexpr Condition host_list{Test::host_list};

// monitoring and v only wrap another PML.
constexpr Condition only_ob1 = only("pml", "ob1 monitoring v");
constexpr Condition only_shared_memory = only("btl", "self sm vader smcuda");
constexpr Condition no_network_but_tcp = only("btl", "self sm vader smcuda tcp");
constexpr Condition debug_build = registered("mpi_ddt_copy_debug");

constexpr Releases before_5 = until_ompi({5});
constexpr Releases from_5 = since_ompi({5});

// Settings, conditions, verdict, advice, releases.
// clang-format off
constexpr auto gate_rows = std::to_array<Gate>({
  // Constants, and parameters that are registered but never read.
  {"coll_tuned_*_algorithm_count btl_*_atomic_flags opal_built_with_cuda_support "
   "mpi_have_sparse_group_storage mca_base_override_param_file io_romio*_version "
   "io_romio*_configure_params btl_openib_have_* coll_sm_shared_mem_used_data "
   "*_major_version *_minor_version *_release_version",
   {registered()}, constant, "it only reports a fact about the build; remove it"},
  {"coll_tuned_alltoall_*_msg coll_tuned_alltoall_min_procs coll_tuned_scatter_*_msg "
   "coll_tuned_scatter_min_procs",
   {}, idle, "this release never reads it; a rules file can choose by size", since_ompi({4, 1})},
  {"coll_cuda_disable_cuda_coll coll_accelerator_disable_accelerator_coll "
   "fcoll_vulcan_write_chunksize plm_rsh_force_rsh plm_ssh_force_ssh oob_tcp_peer_limit",
   {}, idle, "this release never reads it; remove it"},
  {"mpi_warn_on_fork opal_warn_on_missing_libcuda prte_show_resolved_nodenames "
   "plm_base_node_regex_threshold",
   {}, idle, "this release never reads it; remove it", from_5},
  {"plm_ssh_pass_environ_mca_params", {off()}, overwritten,
   "PRRTE puts its parameters on the ssh command line all the same"},
  {"mpi_warn_on_fork", {!usable("btl", "openib")}, idle,
   "only the openib BTL warns of a fork; remove it", before_5},

  // Behind the build.
  {"opal_cuda_support", {!built_with("opal_built_with_cuda_support"), !off()}, fatal,
   "this build has no CUDA support; remove it, or use a build that has"},
  {"mpi_common_cuda_*", {!built_with("opal_built_with_cuda_support")}, idle,
   "this build has no CUDA support; remove it, or use a build that has"},
  {"mpi_param_check", {!built_with()}, idle,
   "this build has no checks of arguments; use one configured --with-mpi-param-check"},
  {"mpi_use_sparse_group_storage", {!built_with("mpi_have_sparse_group_storage")}, idle,
   "it needs a build configured with --enable-sparse-groups"},
  {"mpi_spc_*", {!registered("mpi_spc_attach")}, idle,
   "it needs a build configured with --enable-spc"},
  {"mpi_spc_*", {}, may_be_idle, "it needs a build configured with --enable-spc", before_5},
  {"mpi_ddt_*_debug opal_ddt_verbose opal_debug_threads opal_progress_debug opal_cuda_verbose",
   {!debug_build, !registered()}, idle, "it needs a build configured with --enable-debug"},
  {"mpi_show_handle_leaks", {!debug_build}, may_be_idle,
   "outside a debug build it reports files, windows and info objects, but no communicators",
   from_5},
  {"coll_base_verbose", {!debug_build}, may_be_idle,
   "outside a debug build it shows components, but never the algorithm"},
  {"opal_common_ucx_verbose", {!debug_build, !lists("1 2")}, may_be_idle,
   "outside a debug build nothing is added above level 2"},

  // Lists that leave the job without something that it needs.
  {"btl", {left_out("btl", "self"), !left_out("pml", "ob1")}, fatal,
   "under ob1 a rank reaches itself only through the BTL self; allow self too"},
  {"btl", {only("btl", "self"), only_ob1, !fewer_ranks("2")}, fatal,
   "under ob1 no rank can reach another; add sm and tcp"},
  {"btl", {only_shared_memory, only_ob1, several_hosts}, fatal,
   "shared memory cannot reach the other hosts; add tcp"},
  {"btl", {only_shared_memory, !left_out("pml", "ob1"), host_list}, may_be_fatal,
   "unless UCX or an MTL carries the messages, nothing reaches the other hosts; add tcp"},
  {"btl_tcp_if_include",
   {only("btl_tcp_if_include", "lo 127.0.0.1/8 127.0.0.0/8"), no_network_but_tcp, only_ob1,
    several_hosts}, fatal,
   "the loopback interface cannot reach the other hosts; name a network that they share"},
  {"coll", {left_out("coll", "basic")}, fatal,
   "only basic has every blocking collective; allow basic too"},
  {"coll", {left_out("coll", "libnbc")}, fatal,
   "only libnbc has every non-blocking collective; allow libnbc too"},

  // Behind the choice of a PML.
  {"btl_tcp_*", {left_out("pml", "ob1"), usable("osc", "rdma"), !usable("osc", "ucx")},
   may_be_idle, "only one-sided traffic can still use TCP; set 'pml = ob1' for messages too",
   from_5},
  {"btl_tcp_*", {left_out("pml", "ob1")}, idle,
   "only ob1 sends messages through the TCP BTL; set 'pml = ob1', or choose UCX's interfaces "
   "with UCX_NET_DEVICES"},
  {"btl_sm_* btl_self_* btl_ofi_* btl_uct_* btl_smcuda_* btl_usnic_* bml_*",
   {left_out("pml", "ob1"), left_out("osc", "rdma")}, idle,
   "only ob1 and osc rdma use BTLs; set 'pml = ob1'", from_5},
  {"smsc smsc_* btl_vader_single_copy_mechanism", {left_out("pml", "ob1")}, may_be_idle,
   "UCX copies within a host as UCX_TLS says; set 'pml = ob1' to use Open MPI's own means"},
  {"btl_sm_* btl_vader_* btl_self_* btl_openib_* btl_ofi_* btl_uct_* btl_smcuda_* btl_usnic_* "
   "bml_*", {left_out("pml", "ob1")}, may_be_idle,
   "BTLs then carry one-sided traffic at most; set 'pml = ob1' for messages too"},
  {"btl", {left_out("pml", "ob1"), lists("tcp openib ofi usnic")}, may_be_idle,
   "BTLs then carry one-sided traffic at most; set 'pml = ob1' for messages too"},
  {"btl", {usable("pml", "ucx"), lists("tcp openib ofi usnic")}, may_be_idle,
   "where UCX finds a fast network it takes over from the BTLs; add 'pml = ob1'"},
  {"mtl mtl_*", {left_out("pml", "cm")}, idle, "only cm uses an MTL; set 'pml = cm'"},
  {"mtl", {usable("pml", "ucx")}, may_be_idle,
   "where UCX finds a fast network it takes over from the MTLs; add 'pml = cm'"},

  // UCX and libfabric.
  {"opal_common_ucx_tls", {only("pml", "ucx"), only("", "all")}, fatal,
   "'all' is no transport, so UCX declines; write 'any'"},
  {"opal_common_ucx_tls opal_common_ucx_devices", {only("", "all")}, idle,
   "'all' matches no transport or device; write 'any'"},
  {"opal_common_ucx_tls", {only("", "rc ud dc ib sm shm mm rc_x rc_v ud_x ud_v dc_x cuda rocm")},
   idle, "it only tells when to choose UCX, and knows none of these words; use '-x UCX_TLS=...'"},
  {"opal_common_ucx_tls opal_common_ucx_devices", {left_out("pml", "ucx"), left_out("osc", "ucx")},
   idle, "UCX is not on offer; set 'pml = ucx'"},
  {"opal_common_ucx_tls", {!lists("any"), !given("UCX_TLS")}, may_be_idle,
   "it only tells when to choose UCX; choose UCX's transports with '-x UCX_TLS=...'"},
  {"UCX_*", {left_out("pml", "ucx")}, may_be_idle,
   "MPI's messages do not go through UCX, though NCCL's or UCC's may; set 'pml = ucx'"},
  {"pml_ucx_* UCX_TLS UCX_NET_DEVICES",
   {!only("pml", "ucx monitoring v"), !given("opal_common_ucx_devices")}, may_be_idle,
   "without a Mellanox device ob1 is chosen before UCX; add 'pml = ucx'"},
  {"FI_PROVIDER", {lists("shm sockets tcp udp rstream usnic net"), usable("mtl", "ofi"),
                   !given("*_ofi_provider_include"), !given("*_ofi_provider_exclude")},
   may_be_idle, "Open MPI excludes this provider unless mtl_ofi_provider_include names it"},
  {"FI_PROVIDER", {left_out("pml", "cm")}, may_be_idle,
   "MPI's messages use libfabric only through the BTL ofi then; set 'pml = cm'"},
  {"opal_common_ofi_provider_exclude mtl_ofi_provider_exclude", {given("*_ofi_provider_include")},
   overwritten, "a list of providers to include takes its place"},
  {"btl_uct_*", {off("btl_uct_memory_domains")}, idle,
   "name the device, as in 'btl_uct_memory_domains = mlx5_0'"},
  {"btl_openib_*", {off("btl_openib_allow_ib")}, may_be_idle,
   "openib leaves InfiniBand ports alone; add 'btl_openib_allow_ib = 1'"},

  // The collectives of tuned.
  {"coll_tuned_*_algorithm coll_tuned_*_algorithm_segmentsize coll_tuned_*_algorithm_tree_fanout "
   "coll_tuned_*_algorithm_chain_fanout coll_tuned_reduce_algorithm_max_requests "
   "coll_tuned_dynamic_rules_filename",
   {off("coll_tuned_use_dynamic_rules")}, idle, "add 'coll_tuned_use_dynamic_rules = 1'"},
  {"coll_tuned_*_algorithm_segmentsize coll_tuned_*_algorithm_tree_fanout "
   "coll_tuned_*_algorithm_chain_fanout",
   {off("coll_tuned_*_algorithm")}, idle, "it belongs to a forced algorithm; set that too"},
  {"coll_tuned_allgather_* coll_tuned_allreduce_* coll_tuned_barrier_* coll_tuned_bcast_* "
   "coll_tuned_gather_* coll_tuned_reduce_algorithm* coll_tuned_scatter_* "
   "coll_tuned_dynamic_rules_filename",
   {!outranked("coll_han_priority", "coll_tuned_priority"), usable("coll", "han"), host_list,
    !given("coll_han_dynamic_rules_filename")},
   may_be_idle, "han outranks tuned on communicators that span hosts; add 'coll -= han'"},
  {"coll_tuned_*_algorithm coll_tuned_dynamic_rules_filename",
   {!off("coll_hcoll_enable"), usable("coll", "hcoll")}, may_be_idle,
   "hcoll outranks tuned where it finds its hardware; add 'coll -= hcoll'"},

  // The other collectives.
  {"coll_han_dynamic_rules_filename", {off("coll_han_use_dynamic_file_rules")}, idle,
   "add 'coll_han_use_dynamic_file_rules = 1'"},
  {"coll_han_*", {outranked("coll_han_priority", "coll_tuned_priority"), usable("coll", "tuned")},
   idle, "tuned has the higher priority; add 'coll_han_priority = 100'"},
  {"coll_han_*", {one_host}, idle_here, "han declines where all ranks are on one host"},
  {"coll_ucc_*", {off("coll_ucc_enable")}, idle,
   "add 'coll_ucc_enable = 1' and 'coll_ucc_priority = 100'"},
  {"coll_ucc_*", {outranked("coll_ucc_priority", "coll_tuned_priority"), usable("coll", "tuned")},
   may_be_idle, "UCC gets only the collectives that tuned lacks; add 'coll_ucc_priority = 100'"},
  {"coll_hcoll_*", {off("coll_hcoll_enable")}, idle, "set 'coll_hcoll_enable = 1'"},
  {"coll_hcoll_*", {fewer_ranks("coll_hcoll_np")}, idle_here,
   "hcoll declines a job of fewer ranks than that"},
  {"HCOLL_*", {off("coll_hcoll_enable")}, may_be_idle, "set 'coll_hcoll_enable = 1'"},
  {"HCOLL_*", {!usable("coll", "hcoll")}, may_be_idle, "Open MPI has no hcoll to use"},
  // han can be told to use adapt and sm below it, whatever their priority.
  {"coll_adapt_*", {off("coll_adapt_priority"), !given("coll_han_*_module")}, idle,
   "add 'coll_adapt_priority = 100'"},
  {"coll_sm_*", {off("coll_sm_priority"), !given("coll_han_*_module")}, idle,
   "add 'coll_sm_priority = 100'"},
  {"coll_xhc_*", {off("coll_xhc_priority"), !given("coll_han_*_module")}, idle,
   "add 'coll_xhc_priority = 100'"},
  {"coll_acoll_*", {off("coll_acoll_priority")}, idle, "add 'coll_acoll_priority = 100'"},
  {"coll_sync_priority", {off("coll_sync_barrier_before"), off("coll_sync_barrier_after")}, idle,
   "say how often, as in 'coll_sync_barrier_before = 100'"},

  // Other switches.
  {"pml_monitoring_filename pml_monitoring_enable_output", {off("pml_monitoring_enable")}, idle,
   "add 'pml_monitoring_enable = 1'"},
  {"mpi_show_mca_params_file", {off("mpi_show_mca_params")}, idle,
   "add 'mpi_show_mca_params = all'"},
  {"mpi_ft_detector*", {off("mpi_ft_enable"), !option("with-ft")}, idle,
   "add 'mpi_ft_enable = 1', or mpirun's --with-ft ulfm"},
  {"mpi_ft_detector_*", {off("mpi_ft_detector")}, idle, "add 'mpi_ft_detector = 1'"},
  {"mpi_common_cuda_* accelerator_cuda_* btl_smcuda_use_cuda_* btl_openib_want_cuda_gdr",
   {off("opal_cuda_support"), built_with("opal_built_with_cuda_support")}, idle,
   "set 'opal_cuda_support = 1'"},
  {"accelerator", {off("opal_cuda_support"), lists("cuda")}, idle, "set 'opal_cuda_support = 1'"},

  // One-sided communication and files.
  {"osc_rdma_*", {outranked("osc_rdma_priority", "osc_ucx_priority"), usable("osc", "ucx")},
   may_be_idle, "osc ucx comes first where UCX finds a fast network; add 'osc -= ucx'"},
  {"osc_ucx_*", {outranked("osc_ucx_priority", "osc_rdma_priority"), usable("osc", "rdma")},
   may_be_idle, "osc rdma comes first where a BTL suits it; add 'osc -= rdma'"},
  {"fs fs_* fcoll fcoll_* fbtl fbtl_* sharedfp sharedfp_*", {left_out("io", "ompio")}, idle,
   "only ompio uses it; set 'io = ompio'"},
  {"io_romio*", {usable("io", "ompio")}, may_be_idle,
   "ompio is usually chosen before ROMIO; add 'io -= ompio'"},

  // Values that Open MPI changes.
  {"mpi_yield_when_idle", {off()}, overwritten, "an oversubscribed job turns it on again", from_5},
  {"btl_*_min_rdma_pipeline_size", {}, may_be_idle,
   "it is raised to the eager limit plus the pipeline's send length"},
  {"btl_*_flags", {}, may_be_idle, "flags for operations that the BTL lacks are cleared"},
  {"opal_leave_pinned mpi_leave_pinned", {only("btl", "self sm vader tcp")}, may_be_idle,
   "TCP and shared memory register no memory"},
});
// clang-format on

}  // namespace

std::span<const Gate> gates() { return gate_rows; }

}  // namespace amca
