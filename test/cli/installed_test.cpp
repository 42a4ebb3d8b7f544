#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

// With amca installed, and then moved, to $PREFIX; the built one is off PATH.
class Installed : public FakeMpi {
 public:
  Installed() {
    variables["PREFIX"] = path("moved");
    variables["PATH"] = path("../mpi/bin") + ":/usr/bin:/bin";
    output("cmake --install $BUILD --prefix $PWD/first && mv first moved");
  }
};

bool loads_amca(const std::string& module_command) {
  const Installed box;
  return box.output("export MODULEPATH=$PREFIX/share/amca/modulefiles; eval \"$(" + module_command +
                    " sh load amca)\"; command -v amca") == box.path("moved/bin/amca") + "\n";
}

}  // namespace

TEST_CASE("an installed tree finds its sets and programs after it is moved") {
  const Installed box;
  CHECK_THAT(box.output("ln -s $PREFIX/bin/amca ./amca; ./amca list"),
             has(box.path("moved/share/amca/amca-param-sets")));
  CHECK(box.variable("AMCA_SETS=example $PREFIX/libexec/amca/bin/mpirun -n 1 app",
                     "OMPI_MCA_btl_tcp_eager_limit") == "64k");
  CHECK_THAT(box.output("$PREFIX/bin/amca compare --help"), has("--try"));
  CHECK_THAT(box.run("$PREFIX/bin/amca verify").err, has(box.path("moved/libexec/amca/amca-rank")));
  CHECK_FALSE(box.exists("moved/bin/mpirun"));
}

TEST_CASE("the man pages render without warnings, and name every option") {
  const Installed box;
  const Result pages = box.run(
      "export MANWIDTH=200 MANPATH=$PREFIX/share/man; man --warnings 1 amca; man --warnings 5 "
      "amca-param-set");
  CHECK(pages.err.empty());
  for (const std::string& option : sorted_lines(box.output(
           "for c in '' env explain check params diff verify tune compare; do $PREFIX/bin/amca "
           "$c --help; done | grep -oP '^  \\K-[-a-z]+' | sort -u"))) {
    CHECK_THAT(pages.out, has(option));
  }
}

TEST_CASE("Environment Modules loads the module file") {
  CHECK(loads_amca("$(ls /usr/lib/modulecmd.tcl /usr/lib/*/modulecmd.tcl | head -n 1)"));
}

TEST_CASE("Lmod loads the module file", "[lmod]") {
  CHECK(loads_amca(setting_of_test("LMOD_CMD")));
}

TEST_CASE("bash completes commands, options, sets and parameters") {
  const Installed box;
  const auto complete = [&](const std::string& line) {
    return box.output(
        "PATH=$PREFIX/bin:$PATH; . /usr/share/bash-completion/bash_completion\n"
        ". $PREFIX/share/bash-completion/completions/amca\n"
        "COMP_LINE='" +
        line +
        "'; COMP_POINT=${#COMP_LINE}; COMP_WORDS=(${COMP_LINE//:/ : }); "
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
        "_amca; echo ${COMPREPLY[*]}");
  };
  CHECK(complete("amca expl") == "explain\n");
  CHECK(complete("amca check --max") == "--max-level\n");
  CHECK(complete("amca -am sing") == "single-node\n");
  CHECK(complete("amca -am ci:sing") == "single-node\n");
  CHECK(complete("amca mpirun --mca btl_tcp_li") == "btl_tcp_links\n");
}

TEST_CASE("zsh completes commands, sets and parameters") {
  const Installed box;
  // Completion needs a terminal. The line is run after Tab, with amca's name turned into echo.
  box.write("complete.zsh", R"(#!/bin/zsh -f
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'path=($PREFIX/bin $path) fpath=($PREFIX/share/zsh/site-functions $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell "$1"$'\t\C-aecho >line \C-e; exit'
zpty -r shell >/dev/null
cat line)");
  CHECK(box.output("./complete.zsh 'amca expl'") == "amca explain\n");
  CHECK(box.output("./complete.zsh 'amca -am ci:sing'") == "amca -am ci:single-node\n");
  CHECK(box.output("./complete.zsh 'amca --mca btl_tcp_li'") == "amca --mca btl_tcp_links\n");
}
