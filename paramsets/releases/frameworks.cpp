#include "paramsets/releases/frameworks.hpp"

#include <algorithm>
#include <iterator>

#include "paramsets/releases/traits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using enum ReadBy;

constexpr Releases all = every_release;
constexpr Releases orte = with_orte;
constexpr Releases prrte = with_prrte;
constexpr Releases until_3 = until_ompi({3});
constexpr Releases until_4 = until_ompi({4});
constexpr Releases only_4 = {{4}, {5}};
constexpr Releases only_5 = {{5}, {6}};
constexpr Releases until_6 = until_ompi({6});
constexpr Releases since_6 = since_ompi({6});
constexpr Releases until_prrte_4 = until_prrte({4});
constexpr Releases since_prrte_4 = since_prrte({4});

// clang-format off
constexpr auto frameworks = std::to_array<Framework>({
    {"accelerator", library, {{prrte, "cuda null rocm"}, {since_6, "ze"}}},
    {"allocator", library, {{all, "basic bucket"}}},
    {"atomic", library, {{all, "basic ucx"}, {orte, "mxm"}}},
    {"backtrace", library, {{all, "execinfo none printstack"}}},
    {"bcol", library, {{until_3, "basesmuma ptpcoll"}}},
    {"bml", library, {{all, "r2"}}},
    {"btl", library,
     {{all, "ofi portals4 self smcuda tcp uct usnic"}, {orte, "openib vader"}, {prrte, "sm"},
      {until_6, "ugni"}, {until_3, "elan gm mvapi mx ofud portals scif sctp udapl"}}},
    {"carto", library, {{until_3, "auto_detect file"}}},
    {"coll", library,
     {{all, "adapt basic han inter libnbc monitoring portals4 self sync tuned ucc"},
      {orte, "fca"}, {prrte, "ftagree"}, {until_6, "cuda hcoll sm"},
      {since_6, "accelerator acoll xhc"}, {until_3, "hierarch ml"}}},
    {"compress", library, {{orte, "bzip gzip"}}},
    {"crcp", library, {{orte, "bkmrk"}}},
    {"crs", library, {{orte, "none self"}, {until_3, "blcr criu dmtcp"}}},
    {"dl", library, {{all, "dlopen libltdl"}}},
    {"event", library, {{all, "external"}, {orte, "libevent2022"}}},
    {"fbtl", library, {{all, "ime posix"}, {until_6, "pvfs2"}, {until_3, "plfs"}}},
    {"fcoll", library,
     {{all, "dynamic dynamic_gen2 individual vulcan"}, {orte, "two_phase"}, {until_3, "static"}}},
    {"fs", library, {{all, "gpfs ime lustre ufs"}, {until_6, "pvfs2"}, {until_3, "plfs"}}},
    {"hook", library, {{all, "demo"}, {prrte, "comm_method"}}},
    {"if", library,
     {{all, "bsdx_ipv4 bsdx_ipv6 linux_ipv6 posix_ipv4"}, {until_6, "solaris_ipv6"}}},
    {"installdirs", library, {{all, "config env"}}},
    {"io", library,
     {{all, "ompio"}, {only_5, "romio341"}, {only_4, "romio321"}, {until_4, "romio314"},
      {until_3, "romio"}}},
    {"maffinity", library, {{until_3, "first_use hwloc"}}},
    {"memchecker", library, {{all, "valgrind"}}},
    {"memheap", library, {{all, "buddy ptmalloc"}}},
    {"memory", library, {{all, "patcher"}, {until_6, "malloc_solaris"}, {until_3, "linux"}}},
    {"mpool", library, {{all, "hugepage memkind"}, {until_3, "grdma rdma sm"}}},
    {"mtl", library, {{all, "ofi portals4 psm2"}, {orte, "psm"}, {until_3, "mx mxm portals"}}},
    {"op", library, {{all, "avx"}, {prrte, "aarch64"}, {since_6, "riscv64"}}},
    {"osc", library,
     {{all, "monitoring portals4 rdma sm ucx"}, {orte, "pt2pt"}, {since_6, "ubcl"}}},
    {"paffinity", library, {{until_3, "hwloc linux"}}},
    {"part", library, {{prrte, "persist"}}},
    {"patcher", library, {{all, "overwrite"}, {orte, "linux"}}},
    {"pml", library,
     {{all, "cm monitoring ob1 ucx v"}, {orte, "crcpw yalla"}, {since_6, "ubcl"},
      {until_3, "bfo csum dr"}}},
    {"pstat", library, {{all, "linux"}}},
    {"rcache", library, {{all, "gpusm grdma rgpusm"}, {until_6, "udreg"}, {until_3, "rb vma"}}},
    {"reachable", library, {{all, "netlink weighted"}}},
    {"rte", library, {{orte, "orte pmix"}}},
    {"sbgp", library, {{until_3, "basesmsocket basesmuma p2p"}}},
    {"scoll", library, {{all, "basic mpi ucc"}, {orte, "fca"}}},
    {"sharedfp", library, {{all, "individual lockedfile sm"}, {until_3, "addproc"}}},
    {"shmem", library, {{all, "mmap posix sysv"}}},
    {"smsc", library, {{prrte, "cma knem xpmem"}, {since_6, "accelerator"}}},
    {"spml", library, {{all, "ucx"}, {orte, "ikrit"}, {until_3, "yoda"}}},
    {"sshmem", library, {{all, "mmap sysv ucx"}, {orte, "verbs"}}},
    {"threads", library, {{prrte, "argobots pthreads qthreads"}}},
    {"timer", library, {{all, "darwin linux"}, {until_6, "altix solaris"}}},
    {"topo", library, {{all, "basic treematch"}, {until_3, "unity"}}},
    {"vprotocol", library, {{all, "pessimist"}}},

    {"errmgr", runtime,
     {{orte, "default_app default_hnp default_orted default_tool"}, {prrte, "dvm prted"}}},
    {"ess", runtime,
     {{all, "env hnp lsf slurm tm"}, {orte, "alps pmi singleton tool"}, {prrte, "pals"}}},
    {"filem", runtime, {{all, "raw"}, {until_3, "rsh"}}},
    {"grpcomm", runtime, {{all, "direct"}, {orte, "brucks rcd"}, {until_3, "bad basic hier pmi"}}},
    {"iof", runtime, {{all, "hnp"}, {orte, "orted tool"}, {prrte, "prted"}}},
    {"notifier", runtime, {{until_3, "command smtp syslog"}}},
    {"odls", runtime,
     {{orte, "alps pspawn"}, {until_prrte_4, "default"}, {since_prrte_4, "pdefault"}}},
    {"oob", runtime, {{orte, "alps"}, {until_prrte_4, "tcp"}, {until_3, "ud usock"}}},
    {"plm", runtime, {{all, "lsf slurm tm"}, {orte, "alps isolated rsh"}, {prrte, "pals ssh"}}},
    {"pls", runtime, {{until_3, "rsh slurm tm"}}},
    {"prtebacktrace", runtime, {{prrte, "execinfo none printstack"}}},
    {"prtedl", runtime, {{prrte, "dlopen libltdl"}}},
    {"prtereachable", runtime, {{prrte, "netlink weighted"}}},
    {"ras", runtime,
     {{all, "gridengine lsf simulator slurm"}, {orte, "alps tm"}, {prrte, "pbs testrm"},
      {since_prrte_4, "flux"}, {until_3, "loadleveler"}}},
    {"regx", runtime, {{orte, "fwd naive reverse"}}},
    {"rmaps", runtime,
     {{all, "ppr rank_file round_robin seq"}, {orte, "mindist resilient"}, {prrte, "lsf"},
      {until_3, "load_balance"}}},
    {"rmcast", runtime, {{until_3, "tcp udp"}}},
    {"rml", runtime, {{all, "oob"}, {until_3, "ftrm"}}},
    {"routed", runtime, {{orte, "binomial direct radix"}, {until_3, "cm debruijn linear"}}},
    {"rtc", runtime, {{until_prrte_4, "hwloc"}, {until_3, "freq"}}},
    {"schizo", runtime,
     {{all, "ompi"}, {orte, "alps flux jsm moab orte singularity slurm"}, {prrte, "prte"}}},
    {"sensor", runtime, {{until_3, "file heartbeat resusage"}}},
    {"snapc", runtime, {{orte, "full"}}},
    {"sstore", runtime, {{orte, "central stage"}}},
    {"state", runtime, {{orte, "app hnp novm orted tool"}, {prrte, "dvm prted"}}},

    {"bfrops", pmix, {{all, "v12 v20 v21 v3 v4 v41"}}},
    {"gds", pmix, {{all, "ds12 ds21 hash shmem shmem2"}}},
    {"pcompress", pmix, {{all, "zlib zlibng"}}},
    {"pdl", pmix, {{all, "pdlopen plibltdl"}}},
    {"pfexec", pmix, {{all, "linux"}}},
    {"pgpu", pmix, {{all, "amd intel nvd"}}},
    {"pif", pmix, {{all, "bsdx_ipv4 bsdx_ipv6 linux_ipv6 posix_ipv4"}}},
    {"plog", pmix, {{all, "default smtp stdfd syslog"}}},
    {"pmdl", pmix, {{all, "mpich ompi oshmem"}}},
    {"pnet", pmix, {{all, "nvd opa sshot tcp usnic"}}},
    {"preg", pmix, {{all, "compress native raw"}}},
    {"prm", pmix, {{all, "default pbs slurm"}}},
    {"psec", pmix, {{all, "munge native none"}}},
    {"psensor", pmix, {{all, "file heartbeat"}}},
    {"pshmem", pmix, {{all, "mmap"}}},
    {"psquash", pmix, {{all, "flex128 native"}}},
    {"pstrg", pmix, {{all, "lustre vfs"}}},
    {"ptl", pmix, {{all, "client server tcp tool usock"}}},
});
// clang-format on

// First words of the runtime's parameters that are no framework's.
constexpr std::string_view runtime_words =
    "orte prte hwloc prteif display output rtos runtime mapby rankby bindto";

// In spite of its name. Omni-Path's MTL reads this one in every release.
constexpr std::string_view library_parameters = "orte_precondition_transports";

struct Succession {
  std::string_view framework;
  std::string_view components;
  std::string_view successor;
};

constexpr auto successions = std::to_array<Succession>({
    {"btl", "openib mvapi ofud udapl", "UCX (pml=ucx)"},
    {"btl", "portals", "portals4"},
    {"coll", "fca", "hcoll or ucc"},
    {"coll", "hcoll", "ucc"},
    {"coll", "hierarch ml", "han"},
    {"coll", "sm", "xhc"},
    {"fcoll", "two_phase static", "vulcan"},
    {"io", "romio romio314 romio321 romio341", "ompio"},
    {"mtl", "mxm", "UCX (pml=ucx)"},
    {"mtl", "psm", "psm2 or ofi"},
    {"osc", "pt2pt", "rdma"},
    {"plm", "alps", "pals"},
    {"pml", "yalla", "ucx"},
    {"pml", "bfo csum dr", "ob1"},
    {"spml", "ikrit yoda", "ucx"},
});

}  // namespace

bool Framework::exists_in(const Release& release) const {
  return !release.ompi.is_known() || std::ranges::any_of(components, [&](const Components& list) {
    return !list.names.empty() && list.releases.contains(release);
  });
}

bool Framework::has(std::string_view component, const Release& release) const {
  return std::ranges::any_of(components, [&](const Components& list) {
    return has_word(list.names, component) &&
           (!release.ompi.is_known() || list.releases.contains(release));
  });
}

std::vector<std::string_view> Framework::component_names() const {
  std::vector<std::string_view> names;
  for (const Components& list : components) {
    std::ranges::copy(split(list.names, " "), std::back_inserter(names));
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

ReadBy read_by(std::string_view parameter) {
  if (const Framework* framework = framework_of(parameter)) {
    return framework->read_by;
  }
  return has_word(runtime_words, first_word(parameter)) && !has_word(library_parameters, parameter)
             ? runtime
             : library;
}

Project project_of(std::string_view parameter, const Release& release) {
  const ReadBy reader = read_by(parameter);
  if (reader == pmix) {
    return Project::pmix;
  }
  return reader == runtime && traits_of(release).has_prrte ? Project::prte : Project::ompi;
}

std::string_view successor_of(std::string_view framework, std::string_view component) {
  const auto* found = std::ranges::find_if(successions, [&](const Succession& s) {
    return s.framework == framework && has_word(s.components, component);
  });
  return found == successions.end() ? std::string_view() : found->successor;
}

}  // namespace amca
