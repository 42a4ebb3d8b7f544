#include "paramsets/releases/frameworks.hpp"

#include <algorithm>
#include <iterator>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using enum Home;

// Name, home, then components: in 4 and 5, only in 4, only in 5 and later, gone before 4.
constexpr auto frameworks = std::to_array<Framework>({
    {"accelerator", library, "", "", "cuda null rocm ze"},
    {"allocator", library, "basic bucket"},
    {"atomic", library, "basic ucx", "mxm"},
    {"backtrace", library, "execinfo none printstack"},
    {"bcol", library, "", "", "", "basesmuma ptpcoll"},
    {"bml", library, "r2"},
    {"btl", library, "ofi portals4 self smcuda tcp uct ugni usnic", "openib vader", "sm",
     "elan gm mvapi mx ofud portals scif sctp udapl"},
    {"carto", library, "", "", "", "auto_detect file"},
    {"coll", library,
     "adapt basic cuda han hcoll inter libnbc monitoring portals4 self sm sync tuned ucc", "fca",
     "accelerator acoll ftagree xhc", "hierarch ml"},
    {"compress", library, "", "bzip gzip"},
    {"crcp", library, "", "bkmrk"},
    {"crs", library, "", "none self", "", "blcr criu dmtcp"},
    {"dl", library, "dlopen libltdl"},
    {"event", library, "external", "libevent2022"},
    {"fbtl", library, "ime posix pvfs2", "", "", "plfs"},
    {"fcoll", library, "dynamic dynamic_gen2 individual vulcan", "two_phase", "", "static"},
    {"fs", library, "gpfs ime lustre pvfs2 ufs", "", "", "plfs"},
    {"hook", library, "demo", "", "comm_method"},
    {"if", library, "bsdx_ipv4 bsdx_ipv6 linux_ipv6 posix_ipv4 solaris_ipv6"},
    {"installdirs", library, "config env"},
    {"io", library, "ompio", "romio321", "romio341", "romio romio314"},
    {"maffinity", library, "", "", "", "first_use hwloc"},
    {"memchecker", library, "valgrind"},
    {"memheap", library, "buddy ptmalloc"},
    {"memory", library, "malloc_solaris patcher", "", "", "linux"},
    {"mpool", library, "hugepage memkind", "", "", "grdma rdma sm"},
    {"mtl", library, "ofi portals4 psm2", "psm", "", "mx mxm portals"},
    {"op", library, "avx", "", "aarch64 riscv64"},
    {"osc", library, "monitoring portals4 rdma sm ucx", "pt2pt", "ubcl"},
    {"paffinity", library, "", "", "", "hwloc linux"},
    {"part", library, "", "", "persist"},
    {"patcher", library, "overwrite", "linux"},
    {"pml", library, "cm monitoring ob1 ucx v", "crcpw yalla", "ubcl", "bfo csum dr"},
    {"pstat", library, "linux"},
    {"rcache", library, "gpusm grdma rgpusm udreg", "", "", "rb vma"},
    {"reachable", library, "netlink weighted"},
    {"rte", library, "", "orte pmix"},
    {"sbgp", library, "", "", "", "basesmsocket basesmuma p2p"},
    {"scoll", library, "basic mpi ucc", "fca"},
    {"sharedfp", library, "individual lockedfile sm", "", "", "addproc"},
    {"shmem", library, "mmap posix sysv"},
    {"smsc", library, "", "", "accelerator cma knem xpmem"},
    {"spml", library, "ucx", "ikrit", "", "yoda"},
    {"sshmem", library, "mmap sysv ucx", "verbs"},
    {"threads", library, "", "", "argobots pthreads qthreads"},
    {"timer", library, "altix darwin linux solaris"},
    {"topo", library, "basic treematch", "", "", "unity"},
    {"vprotocol", library, "pessimist"},

    {"errmgr", runtime, "", "default_app default_hnp default_orted default_tool", "dvm prted"},
    {"ess", runtime, "env hnp lsf slurm tm", "alps pmi singleton tool", "pals"},
    {"filem", runtime, "raw", "", "", "rsh"},
    {"grpcomm", runtime, "direct", "brucks rcd", "", "bad basic hier pmi"},
    {"iof", runtime, "hnp", "orted tool", "prted"},
    {"notifier", runtime, "", "", "", "command smtp syslog"},
    {"odls", runtime, "default", "alps pspawn"},
    {"oob", runtime, "tcp", "alps", "", "ud usock"},
    {"plm", runtime, "lsf slurm tm", "alps isolated rsh", "pals ssh"},
    {"pls", runtime, "", "", "", "rsh slurm tm"},
    {"prtebacktrace", runtime, "", "", "execinfo none printstack"},
    {"prtedl", runtime, "", "", "dlopen libltdl"},
    {"prtereachable", runtime, "", "", "netlink weighted"},
    {"ras", runtime, "gridengine lsf simulator slurm", "alps tm", "pbs testrm", "loadleveler"},
    {"regx", runtime, "", "fwd naive reverse"},
    {"rmaps", runtime, "ppr rank_file round_robin seq", "mindist resilient", "lsf", "load_balance"},
    {"rmcast", runtime, "", "", "", "tcp udp"},
    {"rml", runtime, "oob", "", "", "ftrm"},
    {"routed", runtime, "", "binomial direct radix", "", "cm debruijn linear"},
    {"rtc", runtime, "hwloc", "", "", "freq"},
    {"schizo", runtime, "ompi", "alps flux jsm moab orte singularity slurm", "prte"},
    {"sensor", runtime, "", "", "", "file heartbeat resusage"},
    {"snapc", runtime, "", "full"},
    {"sstore", runtime, "", "central stage"},
    {"state", runtime, "", "app hnp novm orted tool", "dvm prted"},

    {"bfrops", pmix, "v12 v20 v21 v3 v4 v41"},
    {"gds", pmix, "ds12 ds21 hash shmem shmem2"},
    {"pcompress", pmix, "zlib zlibng"},
    {"pdl", pmix, "pdlopen plibltdl"},
    {"pfexec", pmix, "linux"},
    {"pgpu", pmix, "amd intel nvd"},
    {"pif", pmix, "bsdx_ipv4 bsdx_ipv6 linux_ipv6 posix_ipv4"},
    {"plog", pmix, "default smtp stdfd syslog"},
    {"pmdl", pmix, "mpich ompi oshmem"},
    {"pnet", pmix, "nvd opa sshot tcp usnic"},
    {"preg", pmix, "compress native raw"},
    {"prm", pmix, "default pbs slurm"},
    {"psec", pmix, "munge native none"},
    {"psensor", pmix, "file heartbeat"},
    {"pshmem", pmix, "mmap"},
    {"psquash", pmix, "flex128 native"},
    {"pstrg", pmix, "lustre vfs"},
    {"ptl", pmix, "client server tcp tool usock"},
});

// First words of the runtime's parameters that are no framework's.
constexpr std::string_view runtime_words =
    "orte prte hwloc prteif display output rtos runtime mapby rankby bindto";

struct Succession {
  std::string_view framework;
  std::string_view components;
  std::string_view successor;
};

constexpr auto successions = std::to_array<Succession>({
    {"btl", "openib mvapi ofud udapl", "UCX (pml=ucx)"},
    {"btl", "portals", "portals4"},
    {"coll", "fca", "hcoll or ucc"},
    {"coll", "hierarch ml", "han"},
    {"fcoll", "two_phase static", "vulcan"},
    {"io", "romio romio314", "ompio"},
    {"mtl", "mxm", "UCX (pml=ucx)"},
    {"mtl", "psm", "psm2 or ofi"},
    {"osc", "pt2pt", "rdma"},
    {"plm", "alps", "pals"},
    {"pml", "yalla", "ucx"},
    {"pml", "bfo csum dr", "ob1"},
    {"spml", "ikrit yoda", "ucx"},
});

}  // namespace

bool Framework::exists_in(Generation generation) const {
  return !both.empty() || (generation != Generation::v5 && !only_v4.empty()) ||
         (generation != Generation::v4 && !only_v5.empty());
}

bool Framework::has(std::string_view component, Generation generation) const {
  return has_word(both, component) ||
         (generation != Generation::v5 && has_word(only_v4, component)) ||
         (generation != Generation::v4 && has_word(only_v5, component));
}

bool Framework::ever_had(std::string_view component) const {
  return has(component, Generation::unknown) || has_word(retired, component);
}

std::vector<std::string_view> Framework::components(Generation generation) const {
  std::vector<std::string_view> names;
  for (const std::string_view list : {both, only_v4, only_v5}) {
    std::ranges::copy_if(split(list, " "), std::back_inserter(names),
                         [&](std::string_view component) { return has(component, generation); });
  }
  return names;
}

std::string_view Framework::component_of(std::string_view parameter) const {
  std::string_view rest = parameter.substr(std::min(name.size() + 1, parameter.size()));
  // Component names have underscores too, so the longest is tried first.
  for (auto end = rest.rfind('_'); end != std::string_view::npos; end = rest.rfind('_')) {
    rest = rest.substr(0, end);
    if (ever_had(rest)) {
      return rest;
    }
  }
  return {};
}

std::string_view first_word(std::string_view parameter) {
  return parameter.substr(0, parameter.find('_'));
}

const Framework* framework_of(std::string_view parameter) {
  const auto* found = std::ranges::find(frameworks, first_word(parameter), &Framework::name);
  return found == frameworks.end() ? nullptr : found;
}

Home home_of(std::string_view parameter) {
  if (const Framework* framework = framework_of(parameter)) {
    return framework->home;
  }
  return has_word(runtime_words, first_word(parameter)) ? runtime : library;
}

Project project_of(Home home, Generation generation) {
  if (home == pmix) {
    return Project::pmix;
  }
  return home == runtime && generation == Generation::v5 ? Project::prte : Project::ompi;
}

std::string_view successor_of(std::string_view framework, std::string_view component) {
  const auto* found = std::ranges::find_if(successions, [&](const Succession& s) {
    return s.framework == framework && has_word(s.components, component);
  });
  return found == successions.end() ? std::string_view() : found->successor;
}

}  // namespace amca
