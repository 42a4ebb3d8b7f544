// amca-rank MODE LIBMPI REQUEST: what `amca verify` and `amca tune` run in place of a job's
// program.
#include <cstdio>
#include <exception>
#include <map>
#include <string>

#include "launcher/rank/mpi.hpp"
#include "launcher/rank/reporting.hpp"
#include "launcher/rank/tune/mode.hpp"
#include "launcher/rank/verify/verify.hpp"

namespace amca::rank {
namespace {

// A mode calls MPI_Init and MPI_Finalize itself. What it throws becomes a report.
using Mode = void (*)(const Mpi& mpi, const Json& request);

const std::map<std::string, Mode> modes = {
    {"verify", verify_job},
    {"tune", tune_collectives},
};

}  // namespace
}  // namespace amca::rank

int main(int argc, char** argv) {
  using namespace amca::rank;
  if (argc != 4 || !modes.contains(argv[1])) {
    static_cast<void>(
        std::fputs("amca-rank is for `amca verify` and `amca tune` to run\n", stderr));
    return 2;
  }
  try {
    const Library library(argv[2]);
    modes.at(argv[1])(Mpi{library}, Json::parse(argv[3]));
    return 0;
  } catch (const std::exception& error) {
    send_report({{"kind", "error"}, {"host", host_name()}, {"message", error.what()}});
    return 1;
  }
}
