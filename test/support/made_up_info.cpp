#include "test/support/made_up_info.hpp"

#include <sstream>

#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/text/text.hpp"

namespace amca::test {
namespace {

// Name, type, level and default, then further facts as the tool writes them.
constexpr std::string_view common_parameters = R"(
btl string 2 -
pml string 2 -
coll string 2 -
btl_base_verbose int 8 error enumerator:value:0:error enumerator:value:10:component enumerator:value:100:max
btl_tcp_links unsigned_int 4 1
btl_tcp_sndbuf int 4 0
btl_tcp_eager_limit size_t 4 65536
btl_tcp_if_include string 1 -
btl_tcp_if_exclude string 1 lo
btl_tcp_flags unsigned_int 5 send enumerator:value:1:send enumerator:value:2:put enumerator:value:8:inplace
coll_tuned_bcast_algorithm int 5 ignore enumerator:value:0:ignore enumerator:value:1:basic_linear enumerator:value:3:pipeline
coll_tuned_use_dynamic_rules bool 6 false
coll_tuned_dynamic_rules_filename string 6 -
coll_basic_old_knob int 9 0 deprecated:yes
mpi_param_check bool 9 true
mpi_show_mca_params_file string 9 -
mpi_timeout double 9 1.0
mpi_leave_pinned int 9 auto synonym:name:opal_leave_pinned enumerator:value:0:false enumerator:value:1:true enumerator:value:-1:auto
opal_leave_pinned int 9 auto synonym_of:name:mpi_leave_pinned deprecated:yes
mca_base_verbose string 9 stderr
mca_base_param_files string 2 -
mca_base_param_file_path string 3 -
mca_base_param_file_path_force string 3 -
)";

constexpr std::string_view v4_parameters = R"(
btl_vader_eager_limit size_t 4 4096
plm string 2 -
rmaps string 2 -
plm_rsh_agent string 2 ssh
plm_rsh_args string 2 -
orte_default_hostfile string 9 -
orte_startup_timeout int 9 0
rmaps_base_mapping_policy string 9 -
rmaps_base_oversubscribe bool 9 false
hwloc_base_binding_policy string 9 -
)";

constexpr std::string_view v5_parameters = R"(
btl_sm_eager_limit size_t 4 4096
)";

void write_parameters(std::string_view table, std::ostream& text) {
  for (const std::string_view row : split(table, "\n")) {
    const std::vector<std::string_view> fields = split(row, " ");
    const std::string start = "mca:any:base:param:" + std::string(fields[0]) + ":";
    text << start << "value:" << (fields[3] == "-" ? "" : fields[3]) << "\n"
         << start << "type:" << fields[1] << "\n"
         << start << "level:" << fields[2] << "\n"
         << start << "help:Sets the " << join(split(fields[0], "_"), " ") << "\n";
    for (std::size_t i = 4; i < fields.size(); ++i) {
      text << start << fields[i] << "\n";
    }
  }
}

}  // namespace

std::string made_up_ompi_info(int major, const std::string& prefix) {
  std::ostringstream text;
  text << "ompi:version:full:" << (major == 4 ? "4.1.4" : "5.0.3") << "\n"
       << "path:sysconfdir:" << prefix << "/etc\n"
       << "path:pkgdatadir:" << prefix << "/share\n"
       << "path:pkglibdir:" << prefix << "/lib\n";
  write_parameters(common_parameters, text);
  write_parameters(major == 4 ? v4_parameters : v5_parameters, text);
  for (const char* component : {"btl:self", "btl:tcp", major == 4 ? "btl:vader" : "btl:sm",
                                "pml:ob1", "pml:cm", "pml:ucx", "coll:basic", "coll:tuned"}) {
    text << "mca:" << component << ":version:\"component:" << major << ".0.0\"\n";
  }
  return text.str();
}

std::string made_up_prte_info() {
  return R"(                    PRTE: 3.0.5
                    PMIx: OpenPMIx 5.0.2
                 MCA plm: ssh (MCA v2.1.0, API v2.0.0, Component
                          v3.0.5)
                 MCA plm: "plm" (current value: "", data source: default,
                          type: string)
                 MCA plm: "plm_ssh_agent" (current value: "ssh : rsh", data
                          source: default, type: string)
                          The command that starts
                          daemons (usually: ssh)
                 MCA plm: "plm_ssh_args" (current value: "", data source: default, type: string)
                MCA prte: "prte_default_hostfile" (current value: "", data source: default, type: string)
                MCA prte: "prte_if_include" (current value: "", data source: default, type: string)
                MCA prte: "mapby" (current value: "", data source: default,
                          type: string, synonyms: map_by,
                          rmaps_default_mapping_policy)
               MCA rmaps: "rmaps" (current value: "", data source: default, type: string)
               MCA rmaps: "rmaps_default_mapping_policy" (current value: "",
                          data source: default, type: string, deprecated,
                          synonym of: mapby)
               MCA rmaps: "rmaps_default_ranking_policy" (current value: "",
                          data source: default, type: string)
)";
}

Catalog made_up_catalog(int major) {
  return Catalog(parse_info(made_up_ompi_info(major) + (major == 5 ? made_up_prte_info() : "")));
}

std::vector<Parameter> parameters_of(const Catalog& catalog) {
  std::vector<Parameter> parameters;
  catalog.for_each_parameter([&](const Parameter& parameter) { parameters.push_back(parameter); });
  return parameters;
}

}  // namespace amca::test
