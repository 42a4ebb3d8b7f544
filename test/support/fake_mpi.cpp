#include "test/support/fake_mpi.hpp"

#include "test/support/made_up_info.hpp"

namespace amca::test {

FakeMpi::FakeMpi(int major) {
  const std::string prefix = path("../mpi");
  const std::string launcher = "#!/bin/sh\n[ \"$1\" = --version ] && echo 'mpirun (Open MPI) " +
                               std::to_string(major) + ".1.0' && exit\n" +
                               R"(printf argv:; printf ' [%s]' "$@"; echo; exec /usr/bin/env)";
  write("../mpi/bin/mpirun", launcher);
  write("../mpi/bin/srun", launcher);
  write("../mpi/ompi_info.txt", made_up_ompi_info(major, prefix));
  write("../mpi/bin/ompi_info",
        "#!/bin/sh\ncd " + prefix + "\necho \"$OMPI_MCA_btl\" >>asked\ncat ompi_info.txt\n");
  write("../mpi/lib/mca_btl_bespoke.so", "");
  if (major == 5) {
    write("../mpi/bin/prte_info", "#!/bin/sh\ncat <<'END'\n" + made_up_prte_info() + "END\n");
  }
  variables["PATH"] = prefix + "/bin:" + variables["PATH"];
}

std::string FakeMpi::argv(const std::string& script) const {
  const std::string text = output(script);
  REQUIRE(text.starts_with("argv: "));
  return text.substr(0, text.find('\n')).substr(6);
}

std::string FakeMpi::variable(const std::string& script, const std::string& name) const {
  const std::string text = "\n" + output(script);
  const std::size_t at = text.find("\n" + name + "=");
  if (at == std::string::npos) {
    return "unset";
  }
  const std::size_t start = at + name.size() + 2;
  return text.substr(start, text.find('\n', start) - start);
}

nlohmann::json FakeMpi::json(const std::string& script) const {
  return nlohmann::json::parse(run(script).out);
}

std::size_t FakeMpi::times_asked() const {
  return static_cast<std::size_t>(std::ranges::count(read("../mpi/asked"), '\n'));
}

}  // namespace amca::test
