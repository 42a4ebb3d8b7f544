#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

// A sandbox whose $VALUE is text that every shell would love to interpret.
class Awkward : public FakeMpi {
 public:
  Awkward() : FakeMpi(5) {
    variables["VALUE"] =
        GENERATE("a  b\tc", "it's \"so\"", "$(touch ran) `touch ran` $HOME", "a\\", "\\'\\\\n",
                 "!! !x", "~ * {a,b} [c] ?", "a;b&c|d>e#f", "=a", "", "\xC3\xA9 %s");
  }

  [[nodiscard]] std::string twice() const {
    return variables.at("VALUE") + "\n" + variables.at("VALUE") + "\n";
  }
};

constexpr const char* settings =
    R"(--log-level error -x "A=$VALUE" --mca mca_base_verbose "$VALUE" --pmixmca mca_base_verbose x)";

}  // namespace

TEST_CASE("amca env gives each real shell the exact values") {
  const Awkward box;
  const std::string amca = std::string("amca env ") + settings;
  box.write("csh-env", "#!/bin/sh\n" + amca + " --shell csh");
  const std::string show = "/usr/bin/printenv A OMPI_MCA_mca_base_verbose";
  for (const std::string shell : {"dash", "bash", "zsh"}) {
    CHECK(box.output(shell + " -c 'eval \"$(" + amca + ")\"; " + show + "'") == box.twice());
  }
  CHECK(box.output("tcsh -fc 'eval \"`./csh-env`\"; " + show + "'") == box.twice());
  CHECK(box.output("./csh-env >file; tcsh -fc 'source file; " + show + "'") == box.twice());
  CHECK(box.output("LANG=C.UTF-8 fish -c '" + amca + " --shell fish | source; " + show + "'") ==
        box.twice());
  CHECK_FALSE(box.exists("ran"));
}

TEST_CASE("amca env removes a spelling that would outrank its setting") {
  FakeMpi box;
  box.variables["OMPI_MCA_opal_leave_pinned"] = "0";
  CHECK(box.output("eval \"$(amca env --mca mpi_leave_pinned 1)\"; env | grep pinned") ==
        "OMPI_MCA_mpi_leave_pinned=1\n");
}

TEST_CASE("the --dry-run line pastes into sh and gives the same launch") {
  const Awkward box;
  const std::string launch =
      std::string("OMPI_MCA_opal_leave_pinned=0; export OMPI_MCA_opal_leave_pinned; ") + "set -- " +
      settings + R"( --mca mpi_leave_pinned 1 mpirun -n 1 app "$VALUE"; )";
  const std::string only_ours = " | grep -v '^_=\\|^SHLVL='";
  CHECK(sorted_lines(box.output(launch + R"sh(sh -c "$(amca --dry-run "$@")")sh" + only_ours)) ==
        sorted_lines(box.output(launch + R"(amca "$@")" + only_ours)));
  CHECK_FALSE(box.exists("ran"));
}

TEST_CASE("exec and env say what they cannot carry to other hosts") {
  const FakeMpi box(5);
  CHECK_THAT(box.run("amca exec -x UCX_TLS=rc -- true").err,
             has("warning") && has("'UCX_TLS'") && has("remote ranks"));
  CHECK_THAT(box.run("amca env -x UCX_TLS=rc").err, has("remote ranks"));
  CHECK(box.run("amca exec -x UCX_TLS=rc --mca pml ob1 --mca btl self,sm -- true").err.empty());
  CHECK_THAT(box.run("amca exec --mca orte_tag_output 1 -- true").err,
             has("only as '--output tag'"));
  box.write("../bin/sbatch", "#!/bin/sh\n");
  box.write("job.sh", "#!/bin/sh\n#SBATCH -N 2 --export=NONE\n");
  CHECK_THAT(box.run("amca exec --mca btl self -- sbatch job.sh").err, has("sbatch does not pass"));
  CHECK(box.run("amca exec --mca btl self -- sbatch --export=ALL job.sh").err.empty());
}
