#pragma once

#include "test/support/real_mpi.hpp"

namespace amca::test {

// A sandbox on the first host of with-cluster. The set "site" exists only there: it has a
// parameter, a variable, and what a job needs to reach the second host.
class Cluster : public RealMpi {
 public:
  Cluster() {
    const std::string cluster = variables["CLUSTER"] = setting_of_test("CLUSTER");
    variables["SLURM_CONF"] = setting_of_test("SLURM_CONF");
    variables["REMOTE_BIN"] = setting_of_test("AMCA_TEST_MPI_BIN");
    variables["AMCA_PATH"] = cluster + "/local";
    write("site", "pml = ob1\nbtl = self,tcp\nbtl_tcp_links = 2\n-x UCX_TLS=\"rc,a=b; 'c'\"");
    write("ssh", "plm = rsh\nplm_rsh_agent = " + cluster + "/ssh");
    output("mv site ssh $CLUSTER/local");
  }

  static constexpr const char* question = " $PROBE @host btl_tcp_links '$UCX_TLS' ";

  // With one rank on each host.
  static std::string answer() {
    return "0 $UCX_TLS=rc,a=b; 'c' | 0 @host=h1 | 0 btl_tcp_links=2 | "
           "1 $UCX_TLS=rc,a=b; 'c' | 1 @host=h2 | 1 btl_tcp_links=2";
  }
};

}  // namespace amca::test
