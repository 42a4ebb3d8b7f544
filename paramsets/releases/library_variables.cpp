#include "paramsets/releases/library_variables.hpp"

#include <algorithm>
#include <array>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr auto families = std::to_array<VariableFamily>({
    {"UCX_", "UCX",
     "TLS NET_DEVICES SHM_DEVICES ACC_DEVICES SELF_DEVICES LOG_LEVEL LOG_FILE HANDLE_ERRORS "
     "ERROR_SIGNALS WARN_UNUSED_ENV_VARS MEM_EVENTS MEM_MMAP_HOOK_MODE MEM_MALLOC_HOOKS "
     "MEM_CUDA_HOOK_MODE MEMTYPE_CACHE MODULE_DIR MODULES RNDV_THRESH RNDV_SCHEME RNDV_FRAG_SIZE "
     "RNDV_FRAG_MEM_TYPE RNDV_FRAG_MEM_TYPES ZCOPY_THRESH BCOPY_THRESH MAX_RNDV_RAILS "
     "MAX_RNDV_LANES MAX_EAGER_RAILS "
     "MAX_EAGER_LANES PROTO_ENABLE PROTO_INFO UNIFIED_MODE USE_MT_MUTEX RCACHE_ENABLE "
     "IB_GID_INDEX IB_SL IB_TRAFFIC_CLASS IB_PKEY IB_ADDR_TYPE IB_REG_METHODS IB_GPU_DIRECT_RDMA "
     "IB_PCI_RELAXED_ORDERING IB_MLX5_DEVX IB_FORK_INIT RC_TIMEOUT RC_RETRY_COUNT UD_TIMEOUT "
     "DC_MLX5_NUM_DCI TCP_PORT_RANGE TCP_CM_REUSEADDR SOCKADDR_TLS_PRIORITY POSIX_USE_PROC_LINK "
     "CUDA_IPC_CACHE CUDA_COPY_MAX_REG_RATIO VFS_ENABLE"},
    {"UCC_", "UCC",
     "CLS TLS LOG_LEVEL COLL_TRACE CONFIG_FILE CL_BASIC_TLS TL_UCP_TUNE TL_NCCL_TUNE"},
    {"HCOLL_", "HCOLL",
     "MAIN_IB ENABLE_MCAST ENABLE_MCAST_ALL ENABLE_SHARP ENABLE_NBC BCOL SBGP CUDA_BCOL "
     "CUDA_SBGP GPU_ENABLE ML_DISABLE_BARRIER ML_DISABLE_BCAST ML_DISABLE_REDUCE "
     "ML_DISABLE_ALLREDUCE ML_VERBOSE RCACHE"},
    {"SHARP_", "SHARP",
     "COLL_ENABLE_SAT COLL_LOG_LEVEL COLL_LOCK_ON_COMM_INIT COLL_ENABLE_PCI_RELAXED_ORDERING"},
    {"FI_", "libfabric",
     "PROVIDER PROVIDER_PATH LOG_LEVEL LOG_PROV HMEM MR_CACHE_MONITOR MR_CACHE_MAX_COUNT "
     "MR_CACHE_MAX_SIZE UNIVERSE_SIZE FORK_UNSAFE EFA_USE_DEVICE_RDMA EFA_FORK_SAFE "
     "EFA_ENABLE_SHM_TRANSFER EFA_USE_HUGE_PAGE CXI_RX_MATCH_MODE CXI_DEFAULT_CQ_SIZE "
     "CXI_DEFAULT_TX_SIZE CXI_DISABLE_HOST_REGISTER CXI_RDZV_THRESHOLD TCP_IFACE SOCKETS_IFACE "
     "VERBS_IFACE OFI_RXM_USE_SRX"},
    {"PSM2_", "PSM2",
     "DEVICES CUDA GPUDIRECT MULTI_EP MULTIRAIL IDENTIFY KASSIST_MODE SHAREDCONTEXTS TRACEMASK"},
    {"PSM3_", "PSM3", "DEVICES CUDA GPUDIRECT MULTI_EP MULTIRAIL IDENTIFY NIC RDMA HAL TRACEMASK"},
    {"NCCL_", "NCCL",
     "DEBUG DEBUG_SUBSYS DEBUG_FILE SOCKET_IFNAME SOCKET_FAMILY SOCKET_NTHREADS NSOCKS_PERTHREAD "
     "IB_DISABLE IB_HCA IB_GID_INDEX IB_SL IB_TC IB_TIMEOUT IB_RETRY_CNT IB_CUDA_SUPPORT "
     "IB_QPS_PER_CONNECTION IB_SPLIT_DATA_ON_QPS IB_PCI_RELAXED_ORDERING IB_ADAPTIVE_ROUTING "
     "IB_AR_THRESHOLD NET NET_PLUGIN NET_GDR_LEVEL NET_GDR_READ P2P_DISABLE P2P_LEVEL "
     "P2P_NET_CHUNKSIZE SHM_DISABLE PXN_DISABLE ALGO PROTO BUFFSIZE NTHREADS CROSS_NIC "
     "MIN_NCHANNELS MAX_NCHANNELS MIN_NRINGS MAX_NRINGS COLLNET_ENABLE NVLS_ENABLE MNNVL_ENABLE "
     "CUMEM_ENABLE TOPO_FILE TOPO_DUMP_FILE GRAPH_FILE TUNER_PLUGIN IGNORE_CPU_AFFINITY "
     "LAUNCH_MODE TREE_THRESHOLD ASYNC_ERROR_HANDLING BLOCKING_WAIT"},
    {"RCCL_", "RCCL"},
    {"NVSHMEM_", "NVSHMEM", "SYMMETRIC_SIZE BOOTSTRAP REMOTE_TRANSPORT DEBUG DISABLE_CUDA_VMM"},
    {"OMP_", "OpenMP",
     "NUM_THREADS PROC_BIND PLACES SCHEDULE DYNAMIC NESTED STACKSIZE WAIT_POLICY "
     "MAX_ACTIVE_LEVELS THREAD_LIMIT CANCELLATION DISPLAY_ENV DISPLAY_AFFINITY AFFINITY_FORMAT "
     "DEFAULT_DEVICE TARGET_OFFLOAD MAX_TASK_PRIORITY NUM_TEAMS TEAMS_THREAD_LIMIT ALLOCATOR "
     "TOOL TOOL_LIBRARIES DEBUG"},
    {"GOMP_", "GCC's OpenMP", "CPU_AFFINITY STACKSIZE SPINCOUNT DEBUG"},
    {"KMP_", "Intel's and LLVM's OpenMP",
     "AFFINITY BLOCKTIME STACKSIZE SETTINGS HW_SUBSET LIBRARY WARNINGS"},
    {"MKL_", "MKL", "NUM_THREADS DYNAMIC THREADING_LAYER VERBOSE"},
    {"OPENBLAS_", "OpenBLAS", "NUM_THREADS CORETYPE"},
});

struct Vocabulary {
  std::string_view variable;
  std::string_view words;
};

constexpr auto vocabularies = std::to_array<Vocabulary>({
    {"UCX_TLS",
     "all self sm shm mm posix sysv cma knem xpmem tcp ib rc rc_v rc_x rc_verbs rc_mlx5 ud ud_v "
     "ud_x ud_verbs ud_mlx5 dc dc_x dc_mlx5 srd cuda cuda_copy cuda_ipc gdr_copy rocm rocm_copy "
     "rocm_ipc ze_copy ugni"},
    {"UCX_LOG_LEVEL", "fatal error warn diag info debug trace req data async func poll"},
    {"UCX_RNDV_SCHEME", "auto get_zcopy put_zcopy get_ppln put_ppln am rkey_ptr"},
    {"FI_PROVIDER",
     "cxi efa gni mlx opx psm2 psm3 shm sockets tcp udp ucx usnic verbs ofi_rxm ofi_rxd"},
    {"FI_LOG_LEVEL", "warn trace info debug"},
    {"NCCL_DEBUG", "version warn info abort trace"},
    {"NCCL_ALGO", "ring tree collnet collnetchain collnetdirect nvls nvlstree pat"},
    {"NCCL_PROTO", "ll ll128 simple"},
    {"OMP_PROC_BIND", "true false master primary close spread"},
    {"OMP_PLACES", "threads cores sockets ll_caches numa_domains"},
    {"OMP_SCHEDULE", "static dynamic guided auto monotonic nonmonotonic"},
    {"OMP_WAIT_POLICY", "active passive"},
    {"OMP_DYNAMIC", "true false"},
    {"OMP_DISPLAY_ENV", "true false verbose"},
    {"OMP_TARGET_OFFLOAD", "mandatory disabled default"},
});

constexpr std::string_view installation_words =
    "VERSION VER RELEASE HOME ROOT DIR PATH PREFIX BASE BIN INC INCLUDE LIB LIBS LIBRARY LIBRARIES "
    "INCDIR LIBDIR CFLAGS LDFLAGS";

}  // namespace

std::span<const VariableFamily> variable_families() { return families; }

const VariableFamily* family_of(std::string_view variable) {
  const auto* found = std::ranges::find_if(
      families, [&](const VariableFamily& family) { return variable.starts_with(family.prefix); });
  return found == families.end() ? nullptr : found;
}

bool describes_installation(std::string_view variable) {
  const VariableFamily* family = family_of(variable);
  return family != nullptr &&
         has_word(installation_words, variable.substr(variable.rfind('_') + 1)) &&
         !has_word(family->common_names, variable.substr(family->prefix.size()));
}

bool may_differ_between_hosts(std::string_view variable) {
  if (variable.starts_with("MKL_") || variable.starts_with("OPENBLAS_")) {
    return !variable.ends_with("_NUM_THREADS");  // the others mostly describe the processor
  }
  return has_word(
      "UCX_MEM_EVENTS UCX_MODULE_DIR UCX_WARN_UNUSED_ENV_VARS UCX_HANDLE_ERRORS UCX_ERROR_SIGNALS "
      "UCX_VFS_ENABLE",
      variable);
}

bool pmix_may_forward(std::string_view variable, const Release& release) {
  const std::string_view prefix = variable.substr(0, variable.find('_') + 1);
  return prefix == "PSM2_" ||
         (since_ompi({6}).contains(release) && has_word("UCX_ UCC_ HCOLL_ SHARP_ NCCL_", prefix));
}

std::string_view common_words(std::string_view variable) {
  const auto* found = std::ranges::find(vocabularies, variable, &Vocabulary::variable);
  return found == vocabularies.end() ? std::string_view() : found->words;
}

}  // namespace amca
