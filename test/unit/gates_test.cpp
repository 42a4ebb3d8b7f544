// The gates that need hardware or builds which the tests with a real Open MPI do not have.
#include "paramsets/resolve/idle.hpp"
#include "paramsets/resolve/resolve.hpp"
#include "paramsets/sets/set_parser.hpp"
#include "test/support/catch.hpp"

using namespace amca;

namespace {

Catalog rich_catalog(const std::string& version) {
  Inventory inventory;
  ProjectInfo& ompi = inventory.find_or_add(Project::ompi);
  ompi.version = version;
  for (const std::string_view name :
       split("btl/self btl/sm btl/vader btl/tcp btl/openib btl/uct pml/ob1 pml/ucx pml/cm mtl/ofi "
             "osc/rdma osc/ucx "
             "io/ompio coll/basic coll/libnbc coll/tuned coll/han coll/hcoll coll/ucc",
             " ")) {
    const auto parts = split(name, "/");
    ompi.components.push_back({std::string(parts[0]), std::string(parts[1]), "", "", version});
  }
  const std::string defaults =
      "coll_tuned_use_dynamic_rules=false coll_tuned_priority=30 coll_tuned_bcast_algorithm=ignore "
      "coll_han_use_dynamic_file_rules=false coll_ucc_enable=0 coll_ucc_priority=10 "
      "coll_hcoll_enable=1 coll_hcoll_np=2 coll_hcoll_priority=90 coll_adapt_priority=0 "
      "mpi_ft_enable=false mpi_ft_detector=false btl_openib_allow_ib=false "
      "btl_uct_memory_domains=none opal_built_with_cuda_support=true opal_cuda_support=true "
      "mpi_param_check=false osc_rdma_priority=20 osc_ucx_priority=60 coll_han_priority=" +
      std::string(version < "5" ? "0" : "35");
  for (const std::string_view item : split(defaults, " ")) {
    const auto parts = split(item, "=");
    inventory.parameters.push_back(
        {.name = std::string(parts[0]), .default_value = std::string(parts[1])});
  }
  return Catalog(inventory);
}

// "SEVERITY, EFFECT: MESSAGE" for the first of the lines of `set`, which ';' separates.
std::string verdict(std::string set, const std::string& version, const JobShape& shape = {}) {
  std::ranges::replace(set, ';', '\n');
  const Catalog catalog = rich_catalog(version);
  Diagnostics diagnostics;
  std::vector<Resolved> settings =
      resolve(parse_set(set, {Source::am_set, "set"}, catalog.version()).directives.settings,
              catalog, {.check = false}, diagnostics);
  diagnostics.clear();
  Entry& entry = settings.at(0).winner;
  check_gates(entry, Job(settings, std::span(&entry, entry.is_parameter() ? 0 : 1), catalog, shape),
              diagnostics);
  REQUIRE(settings.at(0).is_delivered());
  return diagnostics.empty()
             ? "sound"
             : concat({severity_name(diagnostics[0].severity),
                       entry.effect == Effect::idle ? ", idle: " : ": ", diagnostics[0].message});
}

using Row = std::tuple<std::string, std::string, std::string>;
constexpr const char* v4 = "4.1.4";
constexpr const char* v5 = "5.0.7";

}  // namespace

TEST_CASE("a setting that certainly does nothing is idle, with its cause and its cure") {
  const auto [version, set, words] = GENERATE(values<Row>({
      {v5, "btl_tcp_links=2; pml=ucx", "with 'pml=ucx' (set:2): only ob1"},
      {v5, "btl_sm_eager_limit=1k; pml=ucx; osc=ucx", "only ob1 and osc rdma"},
      {v5, "btl_sm_eager_limit=1k; btl=^vader,uct", "set 'btl = ^uct'"},
      {v4, "btl_tcp_links=2; btl=self,vader", "set 'btl = self,vader,tcp'"},
      {v4, "mtl=ofi; pml=ob1", "set 'pml = cm'"},
      {v4, "pml_ucx_priority=90; pml=ob1", "set 'pml = ucx'"},
      {v5, "opal_common_ucx_tls=rc,sm", "-x UCX_TLS"},
      {v5, "opal_common_ucx_devices=all", "write 'any'"},
      {v5, "coll_tuned_bcast_algorithm_segmentsize=1k; coll_tuned_use_dynamic_rules=1",
       "with 'coll_tuned_bcast_algorithm=ignore' (the default)"},
      {v5, "coll_han_dynamic_rules_filename=rules", "add 'coll_han_use_dynamic_file_rules = 1'"},
      {v4, "coll_han_bcast_segsize=1k", "add 'coll_han_priority = 100'"},
      {v4, "coll_han_priority=20", "tuned has the higher priority"},
      {v5, "coll_ucc_priority=100", "add 'coll_ucc_enable = 1'"},
      {v5, "coll_hcoll_np=4; coll_hcoll_enable=0", "set 'coll_hcoll_enable = 1'"},
      {v5, "coll_adapt_bcast_algorithm=2", "add 'coll_adapt_priority = 100'"},
      {v5, "mpi_ft_detector=1", "add 'mpi_ft_enable = 1'"},
      {v5, "mpi_ft_detector_period=1; mpi_ft_enable=1", "add 'mpi_ft_detector = 1'"},
      {v4, "btl_uct_eager_limit=1k", "btl_uct_memory_domains"},
      {v5, "accelerator=cuda; opal_cuda_support=0", "set 'opal_cuda_support = 1'"},
      {v5, "fcoll=vulcan; io=romio341", "only ompio"},
      {v4, "coll_tuned_alltoall_small_msg=1", "never reads it"},
      {v5, "mpi_warn_on_fork=1", "never reads it"},
      {v5, "mpi_param_check=1", "--with-mpi-param-check"},
      {v5, "mpi_spc_dump_enabled=1", "--enable-spc"},
      {v5, "mpi_ddt_pack_debug=1", "--enable-debug"},
  }));
  INFO(set);
  CHECK_THAT(verdict(set, version), has("warning, idle: ") && has(words));
}

TEST_CASE("what depends on the hardware or the program is a note") {
  const auto [version, set, words] = GENERATE(values<Row>({
      {v5, "btl=self,tcp", "add 'pml = ob1'"},
      {v4, "btl_vader_eager_limit=1k; pml=ucx", "one-sided traffic at most"},
      {v5, "btl_tcp_links=2; pml=ucx; osc=^ucx", "only one-sided traffic"},
      {v5, "smsc=cma; pml=ucx", "UCX_TLS"},
      {v5, "-x UCX_TLS=tcp; pml=ob1", "NCCL's or UCC's may"},
      {v5, "-x FI_PROVIDER=tcp", "mtl_ofi_provider_include"},
      {v5, "opal_common_ucx_tls=tcp,self", "-x UCX_TLS"},
      {v4, "btl_openib_max_btls=2", "btl_openib_allow_ib = 1"},
      {v5, "coll_ucc_enable=1", "add 'coll_ucc_priority = 100'"},
      {v4, "coll_tuned_bcast_algorithm=3; coll_tuned_use_dynamic_rules=1", "hcoll outranks"},
      {v5, "osc_rdma_buffer_size=1k", "osc -= ucx"},
      {v5, "io_romio341_priority=20", "io -= ompio"},
      {v5, "mpi_yield_when_idle=0", "oversubscribed"},
  }));
  INFO(set);
  CHECK_THAT(verdict(set, version), has("note: ") && has(words));
}

TEST_CASE("a setting that only switches something off, or whose gate is open, is sound") {
  const auto [version, set] = GENERATE(table<std::string, std::string>({
      {v4, "btl=^openib; pml=ucx; coll_hcoll_enable=0"},
      {v4, "coll_hcoll_enable=0; coll=^hcoll"},
      {v4, "coll_hcoll_priority=20; coll=^hcoll"},
      {v4, "btl_openib_warn_default_gid_prefix=0; btl=^openib"},
      {v4, "btl_tcp_if_exclude=docker0; pml=ucx"},
      {v4, "mtl=^ofi; pml=ob1"},
      {v5, "btl=self; pml=ucx"},
      {v5, "btl=sm; pml=ucx"},
      {v5, "mpi_warn_on_fork=0"},
      {v5, "coll_tuned_bcast_algorithm=0"},
      {v5, "coll_tuned_alltoall_algorithm_max_requests=8"},
      {"4.0.5", "coll_tuned_alltoall_small_msg=1"},
      {v5, "btl_sm_eager_limit=1k; btl=self,vader"},
      {v4, "coll_han_bcast_segsize=1k; coll_han_priority=100"},
      {v5, "coll_adapt_bcast_algorithm=2; coll_han_bcast_up_module=1"},
      {v5, "opal_common_ucx_tls=any; pml=ucx"},
  }));
  INFO(set);
  CHECK(verdict(set, version) == "sound");
}

TEST_CASE("hosts, ranks and options count only where they are known") {
  const std::string shared_memory = "btl=self,sm; pml=ob1";
  CHECK(verdict(shared_memory, v5) == "sound");
  CHECK_THAT(verdict(shared_memory, v5, {Spread::several_hosts}),
             has("warning: 'btl=self,sm' will stop"));
  CHECK_THAT(verdict(shared_memory, v5, {Spread::perhaps_several_hosts}), has("note: "));
  CHECK_THAT(verdict("btl=self,sm", v5, {Spread::several_hosts}), has("note: "));
  CHECK_THAT(
      verdict("btl_tcp_if_include=lo; btl=self,sm,tcp; pml=ob1", v5, {Spread::several_hosts}),
      has("warning: ") && has("loopback"));
  CHECK_THAT(verdict("coll_han_bcast_segsize=1k", v5, {Spread::one_host}), has("note, idle: "));
  CHECK_THAT(verdict("coll_hcoll_np=8", v5, {.ranks = 4}), has("note, idle: "));
  CHECK(verdict("coll_hcoll_np=8", v5, {.ranks = 8}) == "sound");
  CHECK(verdict("mpi_ft_detector=1", v5, {.options = {"with-ft"}}) == "sound");
}
