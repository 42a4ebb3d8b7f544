#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/catch.hpp"
#include "test/support/made_up_info.hpp"
#include "test/support/planned.hpp"

using namespace amca;

namespace {

// One parameter a line, as NAME=DEFAULT, in the info tools' parsable form.
std::string parsable(const std::string& banner, const std::string& parameters) {
  std::string text = banner + "\n";
  for (const std::string_view item : split(parameters, " ")) {
    const std::string start = concat({"mca:any:base:param:", item.substr(0, item.find('=')), ":"});
    text +=
        concat({start, "value:", item.substr(item.find('=') + 1), "\n", start, "type:string\n"});
  }
  return text;
}

// PRRTE 4.1 and its fork name themselves as PMIx.
std::string late_prte_info(const std::string& version, const std::string& daemon) {
  return parsable("pmix:version:full:" + version,
                  "mca_base_verbose=stderr prte_dynamic_ipv4_ports= prte_if_include= mapby= "
                  "rmaps_default_mapping_policy= pmix_server_verbose=0 state_base_max_restarts=0 "
                  "state_base_recoverable=false prte_launch_agent=" +
                      daemon);
}

std::string ompi_info(const std::string& version) {
  return parsable("ompi:version:full:" + version,
                  "btl= io= coll= smsc= smsc_knem_dma_min=0 btl_tcp_accelerator_eager_limit=0 "
                  "pml_ob1_accelerator_events_max=0 coll_accelerator_priority=78");
}

Catalog open_mpi_6() {
  return Catalog(
      parse_info(ompi_info("6.0.0a1") + late_prte_info("5.0.0ompi-a1", "ompi-prted") +
                 parsable("pmix:version:full:6.1.1", "gds= pmix_server_base_verbose=0")));
}

std::string plan(Catalog catalog, const std::string& set) {
  return test::plan_of(Dialect::mpirun, std::move(catalog), set, "", "");
}

using Case = std::pair<std::string, std::string>;

}  // namespace

TEST_CASE("settings are put into the terms of Open MPI 6") {
  const auto [line, expected] = GENERATE(
      Case{"oob_tcp_dynamic_ipv4_ports = 1-9", "PRTE_MCA_prte_dynamic_ipv4_ports=1-9"},
      Case{"oob_tcp_if_include = eth0", "PRTE_MCA_prte_if_include=eth0"},
      Case{"orte_launch_agent = orted", "PRTE_MCA_prte_launch_agent=ompi-prted"},
      Case{"pmix_server_verbose = 1", "PRTE_MCA_pmix_server_verbose=1"},
      Case{"pmix_server_base_verbose = 1", "PMIX_MCA_pmix_server_base_verbose=1"},
      Case{"coll = ^cuda", "OMPI_MCA_coll=^accelerator"},
      Case{"coll_cuda_priority = 1", "OMPI_MCA_coll_accelerator_priority=1"},
      Case{"btl_uct_mlx5_0_eager_limit = 1", "OMPI_MCA_btl_uct_mlx5_0_eager_limit=1"},
      Case{"opal_datatype_pack_l1_cache_lines = 1", "OMPI_MCA_opal_datatype_pack_l1_cache_lines=1"},
      Case{"io = romio321,ompio",
           "OMPI_MCA_io=ompio ! Open MPI 6.0.0 has no io component 'romio321', whose "
           "successor is ompio; using io=ompio"},
      Case{"rtc_hwloc_priority = 1",
           "! no effect in Open MPI 6.0.0, which has no equivalent: rtc_hwloc_priority"});
  CHECK(plan(open_mpi_6(), line) == expected);
}

TEST_CASE("PRRTE's names go by PRRTE's version") {
  const std::string five = ompi_info("5.0.9");
  CHECK(
      plan(Catalog(parse_info(five + late_prte_info("4.1.0", "prted"))),
           "oob_tcp_dynamic_ipv4_ports = 1-9\norte_launch_agent = orted\nio = romio") ==
      "OMPI_MCA_io=romio341 PRTE_MCA_prte_dynamic_ipv4_ports=1-9 PRTE_MCA_prte_launch_agent=prted");
  CHECK(plan(Catalog(parse_info(
                 five + parsable("prte:version:full:3.0.12", "oob_tcp_dynamic_ipv4_ports="))),
             "prte_dynamic_ipv4_ports = 1-9") == "PRTE_MCA_oob_tcp_dynamic_ipv4_ports=1-9");
}

TEST_CASE("names that Open MPI 5 moved elsewhere are followed there") {
  const auto [line, expected] = GENERATE(
      Case{"btl_vader_knem_dma_min = 1", "OMPI_MCA_smsc_knem_dma_min=1"},
      Case{"btl_tcp_cuda_eager_limit = 1", "OMPI_MCA_btl_tcp_accelerator_eager_limit=1"},
      Case{"mpi_common_cuda_event_max = 1", "OMPI_MCA_pml_ob1_accelerator_events_max=1"},
      Case{"orte_max_restarts = 1", "PRTE_MCA_state_base_max_restarts=1"},
      Case{"orte_enable_recovery = 1", "PRTE_MCA_state_base_recoverable=1"},
      Case{"iof_base_output_limit = 1", "PRTE_MCA_iof_base_output_limit=1"},
      Case{"orte_precondition_transports = a-b", "OMPI_MCA_orte_precondition_transports=a-b"},
      Case{"mpi_common_cuda_verbose = 1",
           "! no effect in Open MPI 5.0.9, which has no equivalent: mpi_common_cuda_verbose"});
  CHECK(plan(Catalog(parse_info(ompi_info("5.0.9") + late_prte_info("4.1.0", "prted"))), line) ==
        expected);
}

TEST_CASE("a list of single-copy components becomes one mechanism on Open MPI 4") {
  const auto [list, mechanism] =
      GENERATE(Case{"^knem", "cma"}, Case{"^cma,knem", "emulated"}, Case{"xpmem,cma", "xpmem"});
  CHECK(plan(Catalog(parse_info(
                 parsable("ompi:version:full:4.1.4", "btl_vader_single_copy_mechanism=cma"))),
             "smsc = " + list) == "OMPI_MCA_btl_vader_single_copy_mechanism=" + mechanism);
}

TEST_CASE("a vendor's build goes by its runtime, and not by its number") {
  std::string report = test::made_up_ompi_info(4);
  report.replace(report.find("4.1.4"), 5, "10.4.0");
  const Catalog catalog(parse_info(report));
  CHECK(catalog.version().text() == "10.4.0");
  CHECK(plan(catalog, "btl = self,sm\nplm_ssh_agent = a\n[ompi>=5]\npml = ob1") ==
        "OMPI_MCA_btl=self,vader OMPI_MCA_plm_rsh_agent=a");
  CHECK(traits_of(Catalog(parse_info(ompi_info("2.1"))).release()).has_prrte);
}

TEST_CASE("a date right after PRRTE's version is no part of it") {
  CHECK(Catalog(parse_info("PRTE: 3.0.82025-02-17")).release().prrte == Version{3, 0, 8});
}

TEST_CASE("a policy word that the tables lack is an error only in the releases that they know") {
  CHECK_THAT(plan(open_mpi_6(), "mapby = tile"), has("! bad value"));
  CHECK(plan(Catalog(parse_info(ompi_info("7.0.0") + late_prte_info("6.0.0", "prted"))),
             "mapby = tile") == "PRTE_MCA_rmaps_default_mapping_policy=tile");
}
