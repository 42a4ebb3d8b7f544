#include "test/support/catch.hpp"
#include "test/support/made_up_info.hpp"
#include "test/support/planned.hpp"

namespace {

struct Launch {
  std::string set;
  std::string arguments;
  std::string plan;
  std::string variables{};
};

void check_plan(int major, const Launch& row) {
  CAPTURE(major, row.set, row.variables, row.arguments);
  CHECK(amca::test::plan_of(amca::Dialect::mpirun, amca::test::made_up_catalog(major), row.set,
                            row.variables, row.arguments) == row.plan);
}

const std::string mapping = "PRTE_MCA_rmaps_default_mapping_policy=";
const std::string binding = "PRTE_MCA_hwloc_default_binding_policy=";

}  // namespace

TEST_CASE("the user's own option beats a set's placement") {
  const Launch row = GENERATE(
      Launch{"mapby = node", "--map-by slot app", "--map-by slot app"},
      Launch{"mapby = node", "-npernode 2 app", "-npernode 2 app"},
      Launch{"bindto = core", "--bind-to none app", "--bind-to none app"},
      Launch{"rmaps_base_oversubscribe = 1", "--nooversubscribe app", "--nooversubscribe app"},
      Launch{"rmaps_base_oversubscribe = 1", "--map-by node:nooversubscribe app",
             "--map-by node:nooversubscribe app"},
      Launch{"orte_default_hostfile = far", "--hostfile near app", "--hostfile near app"});
  check_plan(GENERATE(4, 5), row);
}

TEST_CASE("on Open MPI 5 a placement takes the form that works beside the user's options") {
  check_plan(
      5, GENERATE(
             Launch{"mapby = node", "app", mapping + "node app"},
             Launch{"mapby = node", "--oversubscribe app", "--map-by node --oversubscribe app"},
             Launch{"mapby = ppr:1:node:pe=2", "app", "--map-by ppr:1:node:pe=2 app"},
             Launch{"rmaps_base_oversubscribe = 1", "--map-by node app",
                    mapping + ":oversubscribe --map-by node app"},
             Launch{"rmaps_base_cpus_per_rank = 2", "--map-by node app", "--map-by node:pe=2 app"},
             Launch{"rmaps_base_cpus_per_rank = 2", "--bind-to none app", "--bind-to none app"},
             Launch{"bindto = socket", "app", binding + "package " + mapping + "package app"},
             Launch{"bindto = socket\nmapby = core", "app",
                    binding + "package " + mapping + "slot app"},
             Launch{"bindto = core", "--oversubscribe app",
                    "--bind-to core:overload-allowed --oversubscribe app"},
             Launch{"bindto = socket", "--map-by core app",
                    "--map-by core app ! 'bindto' is not applied: Open MPI 5 refuses the binding "
                    "'package' with '--map-by core'"},
             Launch{"bindto = socket\nmapby = slot:pe=2", "app",
                    binding + "package --map-by slot:pe=2 app ! Open MPI 5 refuses the mapping "
                              "'slot:pe=2' with the binding 'package'"}));
}

TEST_CASE("options that Open MPI 5 refuses are rewritten, or the form that works is named") {
  check_plan(
      5, GENERATE(
             Launch{"", "-npernode 2 --map-by ppr:2:node:PE=4 app", "--map-by ppr:2:node:PE=4 app"},
             Launch{"", "-map-by ppr:1:socket -npersocket 1 app", "--map-by ppr:1:package app"},
             Launch{"", "-npernode 2 --map-by :oversubscribe app",
                    "-npernode 2 --map-by :oversubscribe app"},
             Launch{"", "-N 2 --map-by slot app",
                    "-N 2 --map-by slot app ! this release refuses '-N 2' beside '--map-by slot'; "
                    "write only "
                    "'--map-by ppr:2:node', and --rank-by for the order of the ranks"},
             Launch{"", "--bind-to cpulist:ordered --cpu-set 0,1 app",
                    "--map-by pe-list=0,1:ordered app"},
             Launch{"", "-bind-to none a : -bind-to none b", "--bind-to none a : b"},
             Launch{"", "-bind-to none a : -bind-to core b", "--bind-to none a : --bind-to core b"},
             Launch{"", "--map-by=node --np=2 app", "--map-by node --np 2 app"}));
}

TEST_CASE("on Open MPI 5 a ranking by core takes the form that the mapping allows") {
  const std::string ranking = "PRTE_MCA_rmaps_default_ranking_policy=";
  const std::string by_core = "rmaps_base_ranking_policy = core";
  check_plan(5, GENERATE_COPY(
                    Launch{by_core, "app", ranking + "fill app"},
                    Launch{by_core, "--map-by package app", ranking + "fill --map-by package app"},
                    Launch{by_core, "--map-by node app", ranking + "slot --map-by node app"},
                    Launch{by_core, "-N 2 app", ranking + "slot -N 2 app"},
                    Launch{by_core, "--ppr 2:package app", ranking + "fill --ppr 2:package app"},
                    Launch{by_core, "--rankfile ranks app", ranking + "slot --rankfile ranks app"},
                    Launch{by_core, "--bind-to none app", ranking + "slot --bind-to none app"},
                    Launch{"mapby = ppr:2:node", "-rank-by core app",
                           mapping + "ppr:2:node --rank-by slot app"},
                    Launch{"", "--map-by ppr:2:socket --rank-by core app",
                           "--map-by ppr:2:package --rank-by fill app"}));
}

TEST_CASE("Open MPI 4 gets its own options as they are") {
  const std::string line =
      GENERATE("-npernode 2 --map-by ppr:2:node app", "-bind-to none a : -bind-to none b",
               "--bind-to cpulist:ordered --cpu-set 0,1 app");
  check_plan(4, {"", line, line});
}

TEST_CASE("inherited oversubscription is translated only for a job that does not fit") {
  const std::string old = "OMPI_MCA_rmaps_base_oversubscribe=1 ";
  const std::string allowed = mapping + ":oversubscribe ";
  check_plan(
      5,
      GENERATE_COPY(
          Launch{"", "-H a:2,b -n 3 app", "-H a:2,b -n 3 app", old},
          Launch{"", "-H a:2,b -n 2 app : -n 2 app", allowed + "-H a:2,b -n 2 app : -n 2 app", old},
          Launch{"", "-n 7 app", "-n 7 app", old + "SLURM_TASKS_PER_NODE=2(x3),1"},
          Launch{"", "-n 8 app", allowed + "-n 8 app", old + "SLURM_TASKS_PER_NODE=2(x3),1"},
          Launch{"", "-n 99 app",
                 "-n 99 app ! Open MPI 5.0.3 ignores OMPI_MCA_rmaps_base_oversubscribe; to apply "
                 "it, put it "
                 "in a set, or set AMCA_TRANSLATE_ENV=1",
                 old + "PBS_JOBID=1"}));
}

TEST_CASE(
    "on early PRRTE 3 a parameter that differs between contexts stays out of the environment") {
  check_plan(5, {"", "--mca btl_tcp_links 2 a : --mca btl_tcp_links 3 b",
                 "-x OMPI_MCA_btl_tcp_links=2 a : -x OMPI_MCA_btl_tcp_links=3 b"});
}
