#include "paramsets/resolve/resolve.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "paramsets/sets/env_lists.hpp"
#include "paramsets/sets/set_parser.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/catch.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca;

namespace {

struct Resolution {
  std::string delivered;
  std::string said;  // warnings and errors
};

// Each of `sets` outranks those before it.
Resolution resolve_sets(int major, const std::vector<std::string>& sets) {
  const Catalog catalog = test::made_up_catalog(major);
  std::vector<Setting> settings;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const ParsedSet parsed =
        parse_set(sets[i], {Source::am_set, std::to_string(i)}, catalog.version());
    REQUIRE(parsed.diagnostics.empty());
    settings.insert(settings.end(), parsed.directives.settings.begin(),
                    parsed.directives.settings.end());
  }
  Diagnostics diagnostics;
  std::vector<std::string> delivered;
  for (const Resolved& setting :
       resolve(expand_env_lists(settings, diagnostics), catalog, {}, diagnostics)) {
    if (setting.is_delivered()) {
      delivered.push_back(setting.winner.variable() + "=" + setting.winner.value);
    }
  }
  std::ranges::sort(delivered);
  Resolution outcome{join(delivered, " "), ""};
  for (const Diagnostic& d : diagnostics) {
    if (d.severity != Severity::note) {
      outcome.said += std::string(severity_name(d.severity)) + ": " + full_message(d) + "\n";
    }
  }
  return outcome;
}

struct Translation {
  std::string written;
  std::string on_v4;
  std::string on_v5;
};

using Case = std::pair<std::string, std::string>;

}  // namespace

TEST_CASE("a setting is put into the installed version's terms") {
  const Translation row = GENERATE(
      Translation{"btl = self, sm", "OMPI_MCA_btl=self,vader", "OMPI_MCA_btl=self,sm"},
      Translation{"btl = ^vader,openib", "OMPI_MCA_btl=^vader,openib", "OMPI_MCA_btl=^sm,openib"},
      Translation{"btl_sm_eager_limit=8k", "OMPI_MCA_btl_vader_eager_limit=8k",
                  "OMPI_MCA_btl_sm_eager_limit=8k"},
      Translation{"opal_btl_tcp_links=2", "OMPI_MCA_btl_tcp_links=2", "OMPI_MCA_btl_tcp_links=2"},
      Translation{"opal_leave_pinned=1", "OMPI_MCA_mpi_leave_pinned=1",
                  "OMPI_MCA_mpi_leave_pinned=1"},
      Translation{"PRTE_MCA_plm_ssh_agent=a", "OMPI_MCA_plm_rsh_agent=a",
                  "PRTE_MCA_plm_ssh_agent=a"},
      Translation{"plm=rsh", "OMPI_MCA_plm=rsh", "PRTE_MCA_plm=ssh"},
      Translation{"gds=hash", "PMIX_MCA_gds=hash", "PMIX_MCA_gds=hash"},
      Translation{"bindto=package", "OMPI_MCA_hwloc_base_binding_policy=socket",
                  "PRTE_MCA_hwloc_default_binding_policy=package"},
      Translation{"mapby=node:OVERSUBSCRIBE",
                  "OMPI_MCA_rmaps_base_mapping_policy=node OMPI_MCA_rmaps_base_oversubscribe=1",
                  "PRTE_MCA_rmaps_default_mapping_policy=node:oversubscribe"},
      Translation{
          "orte_rmaps_base_oversubscribe=1\nrmaps_ppr_n_persocket=2",
          "OMPI_MCA_rmaps_base_mapping_policy=ppr:2:socket OMPI_MCA_rmaps_base_oversubscribe=1",
          "PRTE_MCA_rmaps_default_mapping_policy=ppr:2:package:oversubscribe"},
      Translation{"rmaps_base_bynode=0", "", ""},
      Translation{"display=bind,map",
                  "OMPI_MCA_hwloc_base_report_bindings=1 OMPI_MCA_rmaps_base_display_map=1",
                  "PRTE_MCA_display=map,bind"},
      Translation{"mca_base_env_list_delimiter=+\nmca_base_env_list=A=1;2+B=3", "A=1;2 B=3",
                  "A=1;2 B=3"});
  CAPTURE(row.written);
  for (const int major : {4, 5}) {
    const Resolution outcome = resolve_sets(major, {row.written});
    CHECK(outcome.delivered == (major == 4 ? row.on_v4 : row.on_v5));
    CHECK(outcome.said.empty());
  }
}

TEST_CASE("old parameters and words of a policy compete by rank") {
  const auto policy = [](const std::vector<std::string>& sets) {
    const std::string delivered = resolve_sets(5, sets).delivered;
    return delivered.substr(delivered.find('=') + 1);
  };
  CHECK(policy({"rmaps_base_oversubscribe=1", "mapby=node"}) == "node:oversubscribe");
  CHECK(policy({"mapby=node:oversubscribe", "rmaps_base_oversubscribe=0"}) == "node");
  CHECK(policy({"rmaps_base_oversubscribe=1", "mapby=node:nooversubscribe"}) ==
        "node:nooversubscribe");
  CHECK(policy({"mapby=core:oversubscribe", "rmaps_base_bynode=1"}) == "node");
  CHECK(policy({"rmaps_base_bynode=1", "rmaps_base_bynode=0"}).empty());
  CHECK(policy({"mapby=core", "rmaps_base_bynode=0"}) == "core");
}

TEST_CASE("a higher if_include replaces a lower if_exclude, and the reverse") {
  CHECK(resolve_sets(4, {"btl_tcp_if_exclude=a", "btl_tcp_if_include=b"}).delivered ==
        "OMPI_MCA_btl_tcp_if_include=b");
  CHECK(resolve_sets(5, {"btl_tcp_if_include=b", "btl_tcp_if_exclude=a"}).delivered ==
        "OMPI_MCA_btl_tcp_if_exclude=a");
  CHECK_THAT(resolve_sets(4, {"btl_tcp_if_exclude=a\nbtl_tcp_if_include=b"}).said,
             has("error: 'btl_tcp_if_include' and"));
}

TEST_CASE("a removed component is dropped, but never so as to widen the choice") {
  const Resolution dropped = resolve_sets(5, {"btl=openib,self,ugni"});
  CHECK(dropped.delivered == "OMPI_MCA_btl=self,ugni");
  CHECK_THAT(dropped.said,
             has("warning: Open MPI 5.0.3 has no btl component 'openib', whose successor is UCX"));
  CHECK_THAT(resolve_sets(5, {"btl=openib"}).said, has("error:"));
  CHECK(resolve_sets(4, {"btl=openib,self"}).delivered == "OMPI_MCA_btl=openib,self");
}

TEST_CASE("settings with no equivalent are named in one warning, and left out") {
  const Resolution outcome =
      resolve_sets(5, {"btl_openib_a=1\norte_startup_timeout=1\nrmaps_base_ranking_policy=board"});
  CHECK(outcome.delivered.empty());
  CHECK(outcome.said ==
        "warning: no effect in Open MPI 5.0.3, which has no equivalent: btl_openib_a, "
        "orte_startup_timeout, "
        "rmaps_base_ranking_policy=board\n");
}

TEST_CASE("what Open MPI reads rightly draws no complaint") {
  const std::string line = GENERATE(
      "btl_tcp_eager_limit=64KB", "btl_tcp_eager_limit=0x100", "btl_tcp_eager_limit=16g",
      "btl_tcp_eager_limit=-1", "btl_tcp_sndbuf=-5", "btl_tcp_sndbuf=", "mpi_param_check=t",
      "mpi_param_check=2", "mpi_leave_pinned=YES", "mpi_leave_pinned=auto", "btl_base_verbose=37",
      "btl_base_verbose=max", "coll_tuned_bcast_algorithm=3", "coll_tuned_bcast_algorithm=Pipeline",
      "btl_tcp_flags=send,put", "btl_tcp_flags=9", "mpi_timeout=1e-3", "coll_hcoll_enable=0",
      "btl_tcp_latency_eth0=5", "opal_common_ucx_tls=any", "coll=^hcoll,ml", "pml=ucx",
      "spml_ucx_priority=1", "hwloc_base_binding_policy=core:overload-allowed");
  CAPTURE(line);
  const std::string said = resolve_sets(GENERATE(4, 5), {line}).said;
  CAPTURE(said);
  CHECK(said.empty());
}

TEST_CASE("what Open MPI would misread or refuse is named") {
  const auto [line, complaint] = GENERATE(
      Case{"btl_tcp_links=three",
           "error: bad value 'three' for 'btl_tcp_links': Open MPI would read it as 0"},
      Case{"btl_tcp_links=1e6", "read it as 1;"}, Case{"btl_tcp_eager_limit=1.5m", "read it as 1;"},
      Case{"btl_tcp_eager_limit=64 KB", "read it as 64;"},
      Case{"btl_tcp_links=08", "read it as 0;"}, Case{"btl_tcp_links=-1", "does not fit"},
      Case{"btl_tcp_sndbuf=2g", "does not fit"},
      Case{"btl_tcp_eager_limit=99999999999999999999", "does not fit"},
      Case{"btl_tcp_eager_limit=99999999999999g", "does not fit"},
      Case{"mpi_param_check=True", "did you mean 'true'?"},
      Case{"mpi_param_check=off", "did you mean 'false'?"},
      Case{"coll_tuned_bcast_algorithm=2", "the choices are"},
      Case{"coll_tuned_bcast_algorithm=pipline", "did you mean 'pipeline'?"},
      Case{"btl_tcp_flags=4", "the choices are"}, Case{"mpi_timeout=1,5", "must be a number"},
      Case{"btl=self,^tcp", "error: bad value"},
      Case{"btl=^tcp,^self", "did you mean '^tcp,self'?"},
      Case{"btl=self,tpc", "error: unknown btl component 'tpc'; did you mean 'tcp'?"},
      Case{"btl=^opneib", "warning: unknown btl component"},
      Case{"rmaps_base_oversubscribe=please", "error: bad value"},
      Case{"hwloc_base_binding_policy=croe", "did you mean 'core'?"},
      Case{"btl_tcp_lnks=3",
           "warning: unknown parameter 'btl_tcp_lnks'; did you mean 'btl_tcp_links'?"},
      Case{"rmaps_base_oversubscibe=1", "did you mean 'rmaps_base_oversubscribe'?"},
      Case{"UCX_TLS=rc", "did you mean '-x UCX_TLS=rc'?"},
      Case{"coll_basic_old_knob=1", "warning: 'coll_basic_old_knob' is deprecated"});
  CAPTURE(line);
  CHECK_THAT(resolve_sets(GENERATE(4, 5), {line}).said, has(complaint));
}

TEST_CASE("a bad value that is overridden is a warning") {
  CHECK_THAT(resolve_sets(4, {"btl_tcp_links=x", "btl_tcp_links=2"}).said,
             has("warning: bad value 'x'"));
}

TEST_CASE("in random stacks of sets the last line wins, under any spelling") {
  const std::vector<std::vector<std::string>> spellings = {
      {"btl_tcp_links", "opal_btl_tcp_links", "export OMPI_MCA_btl_tcp_links"},
      {"btl_sm_eager_limit", "btl_vader_eager_limit"},
      {"plm_rsh_agent", "plm_ssh_agent", "PRTE_MCA_plm_ssh_agent", "orte_rsh_agent"},
      {"mpi_leave_pinned", "opal_leave_pinned", "ompi_mpi_leave_pinned"},
      {"-x A", "export A", "mca_base_env_list = A"}};
  std::mt19937 random(GENERATE(range(1U, 101U)));
  std::vector<std::string> sets(1 + random() % 4);
  std::map<std::size_t, std::string> last;
  int value = 0;
  for (std::string& set : sets) {
    for (auto lines = random() % 6; lines > 0; --lines) {
      const std::size_t which = random() % spellings.size();
      const std::string assignment = "=" + std::to_string(++value) + "\n";
      set += spellings[which][random() % spellings[which].size()] + assignment;
      last[which] = spellings[which].front() + assignment;
    }
  }
  std::string winners;
  for (const auto& [which, line] : last) {
    winners += line;
  }
  CAPTURE(sets);
  for (const int major : {4, 5}) {
    const std::string delivered = resolve_sets(major, sets).delivered;
    CHECK(split(delivered, " ").size() == last.size());
    CHECK(delivered == resolve_sets(major, {winners}).delivered);
  }
}
