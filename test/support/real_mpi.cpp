#include "test/support/real_mpi.hpp"

#include "paramsets/text/text.hpp"

namespace amca::test {

RealMpi::RealMpi() : v5_(setting_of_test("AMCA_TEST_MPI_VERSION") >= "5") {
  const std::string& path = variables["PATH"];
  const std::size_t system = path.find(":/usr/bin");
  variables["PATH"] =
      path.substr(0, system) + ":" + setting_of_test("AMCA_TEST_MPI_BIN") + path.substr(system);
  variables["PROBE"] = setting_of_test("AMCA_TEST_PROBE");
  variables["AMCA_CACHE_DIR"] = AMCA_BUILD_DIR "/test/cache";
  // Spares each rank of a build with UCX a pause of 0.4 s.
  variables["UCX_MEM_EVENTS"] = "no";
}

std::string RealMpi::ranks(const std::string& script) const {
  return join(sorted_lines(output(script)), " | ");
}

std::string in_all(int count, const std::vector<std::string>& answers) {
  std::string text;
  for (int rank = 0; rank < count; ++rank) {
    for (const std::string& answer : answers) {
      text += std::to_string(rank) + " " + answer + "\n";
    }
  }
  return join(sorted_lines(text), " | ");
}

}  // namespace amca::test
