#include "paramsets/releases/renames.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/real_mpi.hpp"

using namespace amca::test;

namespace {

// Prints what a translated parameter would most likely change, and fails in a way of its own.
constexpr const char* job =
    " -n 2 sh -c 'echo $(grep Cpus_allowed_list /proc/self/status) $(env | grep =probe$ | sort | "
    "cksum)'";

// The job's sorted output, then its status.
std::string outcome(const RealMpi& box, const std::string& script) {
  const Result result = box.run(script);
  return amca::join(sorted_lines(result.out), " | ") + " -> " + std::to_string(result.status);
}

}  // namespace

TEST_CASE("every renamed parameter, inherited, leaves the launcher's command and variables alone") {
  const RealMpi box;
  std::string script;
  std::size_t count = 0;
  for (const std::string_view name : amca::renamed_names()) {
    for (const char* prefix : {"OMPI_MCA_", "PRTE_MCA_"}) {
      script += amca::concat({prefix, name, "=1 amca --dry-run mpirun -n 1 app\n"});
      ++count;
    }
  }
  CHECK(sorted_lines(box.output(script)) == std::vector<std::string>(count, "mpirun -n 1 app"));
}

TEST_CASE("with the renamed parameters of another release inherited, a job runs as without amca") {
  const RealMpi box;
  const std::string prefix = box.is_v5() ? "OMPI_MCA_" : "PRTE_MCA_";
  const std::string value = GENERATE("1", "probe");
  const auto assignment = [&](std::string_view name) {
    return amca::concat({prefix, name, "=", value, " "});
  };
  // Some releases read some of these names by themselves. Those that amca says are ignored go into
  // one job, which would show any that is not; the test above covers the rest.
  std::string script;
  for (const std::string_view name : amca::renamed_names()) {
    script += amca::concat({assignment(name),
                            "amca --dry-run -n 1 app 2>&1 | grep -qE 'ignores|no effect' && echo ",
                            name, "\n"});
  }
  const std::vector<std::string> ignored = sorted_lines(box.run(script).out);
  REQUIRE(ignored.size() > 30);
  std::string variables;
  for (const std::string& name : ignored) {
    variables += assignment(name);
  }
  const std::string plain = outcome(box, std::string("mpirun") + job);
  const std::string bare = outcome(box, variables + "mpirun" + job);
  const std::string pinning = plain.substr(0, plain.find(' ', plain.find(' ') + 1) + 1);
  CHECK_THAT(bare, has("Cpus_allowed_list") && has(pinning) && has("-> 0"));
  CHECK(outcome(box, variables + "amca mpirun" + job) == bare);
}

TEST_CASE("an inherited parameter that this release ignores draws one warning, and no more") {
  const RealMpi box;
  const auto [v4_name, v5_name, value] = GENERATE(table<std::string, std::string, std::string>(
      {{"rmaps_base_mapping_policy", "mapby", "ppr:1:socket"},
       {"orte_abort_on_non_zero_status", "state_base_error_non_zero_exit", "0"}}));
  const std::string name = box.is_v5() ? "OMPI_MCA_" + v4_name : "PRTE_MCA_" + v5_name;
  const Result result = box.run(name + "=" + value + " amca mpirun -n 2 echo rank");
  CHECK(result.out == "rank\nrank\n");
  CHECK(sorted_lines(result.err).size() == 1);
  CHECK_THAT(result.err, has("ignores " + name) && has("AMCA_TRANSLATE_ENV=1"));
  if (value == "0") {
    CHECK(box.run(name + "=0 amca mpirun -n 1 sh -c 'exit 7'").status == 7);
  }
}

TEST_CASE("amca calls an inherited parameter ignored only where this release does ignore it") {
  const RealMpi box;
  const std::string variable =
      GENERATE("OMPI_MCA_plm_rsh_agent=gone", "OMPI_MCA_orte_default_hostfile=gone",
               "PRTE_MCA_plm_ssh_agent=gone");
  const Result bare = box.run(variable + " mpirun -n 1 echo rank");
  const Result with = box.run(variable + " amca mpirun -n 1 echo rank");
  CHECK(std::pair(with.status, with.out) == std::pair(bare.status, bare.out));
  CHECK((with.err.find(" ignores ") != std::string::npos) == (bare.out + bare.err == "rank\n"));
}

TEST_CASE("inherited oversubscription lets a refused job run, and one that fits stays pinned") {
  const RealMpi box;
  const std::string variable = box.is_v5()
                                   ? "OMPI_MCA_rmaps_base_oversubscribe=1 "
                                   : "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe ";
  const std::string pinned = " -n 1 grep Cpus_allowed_list /proc/self/status";
  CHECK(box.output(variable + "amca --strict mpirun" + pinned) == box.output("mpirun" + pinned));
  box.write("hosts", "localhost slots=1 # ours\n");
  for (const char* hosts :
       {"-H localhost:1 -n 2", "--hostfile hosts -n 2", "-n $(($(nproc) + 1))"}) {
    CHECK_THAT(box.output(variable + "amca --strict mpirun " + hosts + " echo rank"),
               has("rank\nrank\n"));
  }
}

TEST_CASE("an inherited interface for the runtime does not stop a job on one host") {
  CHECK(RealMpi().output("OMPI_MCA_oob_tcp_if_include=lo amca mpirun -n 1 echo rank") == "rank\n");
}

TEST_CASE("a word that the launcher understands keeps its meaning") {
  const RealMpi box;
  const std::string list = box.is_v5() ? "^openib,tcp" : "^sm,tcp";
  const std::string launch =
      GENERATE_COPY("amca mpirun --mca btl " + list, "OMPI_MCA_btl=" + list + " amca mpirun");
  CHECK(box.ranks("export OMPI_MCA_pml=ob1; " + launch + " -n 2 $PROBE btl") ==
        in_all(2, {"btl=" + list}));
}

TEST_CASE("a record of such a list replays with the same meaning") {
  const RealMpi box;
  const std::string list = box.is_v5() ? "^tcp" : "^sm,tcp";
  box.output("amca --dry-run --record run.conf --mca pml ob1 mpirun --mca btl " + list + " app");
  CHECK(box.ranks("amca -am run -n 2 $PROBE btl") == in_all(2, {"btl=^tcp"}));
}

TEST_CASE("a missing set that only an inherited variable names is a warning") {
  const Result result =
      RealMpi().run("OMPI_MCA_mca_base_param_file_prefix=gone amca mpirun -n 1 echo rank");
  CHECK(result.out == "rank\n");
  CHECK_THAT(result.err, has("warning: unable to locate the parameter set 'gone'"));
}

TEST_CASE("the user's exported variable and own file beat the site's defaults") {
  RealMpi box;
  box.variables["AMCA_SETS"] = "site";
  box.write("site", "-x OMP_NUM_THREADS=1\nbtl_tcp_links = 2\nbtl_tcp_if_exclude = lo\npml = ob1");
  box.write("../home/.openmpi/mca-params.conf", "btl_tcp_links = 3\nbtl_tcp_if_include = lo\n");
  const std::string question =
      " -n 1 $PROBE '$OMP_NUM_THREADS' btl_tcp_links '$OMPI_MCA_btl_tcp_if_exclude'";
  CHECK(box.ranks("OMP_NUM_THREADS=8 amca --strict" + question) ==
        in_all(1,
               {"$OMP_NUM_THREADS=8", "btl_tcp_links=3", "$OMPI_MCA_btl_tcp_if_exclude is unset"}));
  box.write("mine", "-x OMP_NUM_THREADS=4\nbtl_tcp_links = 4");
  CHECK_THAT(box.ranks("OMP_NUM_THREADS=8 amca --strict -am mine" + question),
             has("$OMP_NUM_THREADS=4") && has("btl_tcp_links=4"));
}

TEST_CASE("amca reads the files that Open MPI reads") {
  const RealMpi box;
  box.write("moved/openmpi-mca-params-override.conf", "btl_tcp_links = 5\n");
  const std::string launch = " amca -am tcp --mca btl_tcp_links 2 -n 1 $PROBE btl_tcp_links";
  box.output("amca info");
  const Result moved = box.run("OPAL_SYSCONFDIR=$PWD/moved" + launch);
  CHECK_THAT(moved.out, has("0 btl_tcp_links=5\n"));
  CHECK_THAT(moved.err, has("the override file enforces '5'"));
  const Result off =
      box.run("OPAL_SYSCONFDIR=$PWD/moved OMPI_MCA_mca_base_param_files=none" + launch);
  CHECK(off.out == "0 btl_tcp_links=2\n");
  CHECK_THAT(off.err, !has("override"));

  box.write("../home/.openmpi/mca-params.conf", "btl_vader_eager_limit = 8k\n");
  CHECK(box.ranks("amca -am tcp --mca mca_base_param_files /dev/null --mca btl_sm_eager_limit 16k "
                  "-n 2 $PROBE btl_vader_eager_limit") ==
        in_all(2, {"btl_vader_eager_limit=16384"}));
}

TEST_CASE("a process that the job spawns gets a set's variables") {
  const RealMpi box;
  box.write("set", "-am tcp\nbtl_tcp_if_include = lo\n-x GREETING='a=b; c'");
  CHECK(box.ranks("amca -am set -n 1 $PROBE @spawn '$GREETING'") ==
        "0 $GREETING=a=b; c | 0 @spawn=done | child $GREETING=a=b; c");
}
