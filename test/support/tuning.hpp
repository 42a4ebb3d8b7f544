#pragma once

#include <nlohmann/json.hpp>

#include "test/support/real_mpi.hpp"

namespace amca::test {

// Gives `box` the program $SWEEP (collective_sweep.c), the set "faults", which loads
// algorithm_faults.c, and the set "linear", which forces one algorithm for reduce_scatter_block.
inline void prepare_for_tuning(Sandbox& box) {
  box.variables["SWEEP"] = setting_of_test("AMCA_TEST_SWEEP");
  box.write("faults",
            "pml = ob1\n"
            "-x LD_PRELOAD=" AMCA_BUILD_DIR "/test/libalgorithm_faults.so");
  box.write("linear",
            "-am faults\ncoll_tuned_use_dynamic_rules = 1\n"
            "coll_tuned_reduce_scatter_block_algorithm = basic_linear");
}

// The algorithm at each size of the first collective in the JSON of `amca tune`; "-" for none.
inline std::string algorithms_in(const nlohmann::json& report) {
  std::string text;
  for (const nlohmann::json& size : report.at("collectives").at(0).at("sizes")) {
    text += (text.empty() ? "" : " ") + size["bytes"].dump() + ":" +
            (size["confirmed"] == true ? size["algorithm"].get<std::string>() : "-");
  }
  return text;
}

}  // namespace amca::test
