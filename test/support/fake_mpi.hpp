#pragma once

#include <nlohmann/json.hpp>

#include "test/support/sandbox.hpp"

namespace amca::test {

// A sandbox with a made-up Open MPI in ../mpi, for the details of argv and the environment. Its
// mpirun and srun print "argv: [word] [word]" and then their environment. Each run of its ompi_info
// adds a line to ../mpi/asked.
class FakeMpi : public Sandbox {
 public:
  explicit FakeMpi(int major = 4);

  // The "argv:" line of a launch that must succeed, without that label.
  [[nodiscard]] std::string argv(const std::string& script) const;

  // A variable in the launcher's environment, or "unset".
  [[nodiscard]] std::string variable(const std::string& script, const std::string& name) const;

  [[nodiscard]] nlohmann::json json(const std::string& script) const;
  [[nodiscard]] std::size_t times_asked() const;
};

}  // namespace amca::test
