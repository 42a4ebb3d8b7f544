// verify_benchmark {BIN PROBE}...
//
// Prints the figures of docs/verify.md: a made-up job of 10,000 hosts, and then `amca verify`
// beside a hello job on each Open MPI, given as its bin folder and its rank_probe.
#include <spdlog/fmt/fmt.h>

#include <chrono>

#include "launcher/output/output.hpp"
#include "test/bench/stopwatch.hpp"
#include "test/support/made_up_job.hpp"

namespace amca::bench {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return Seconds(Clock::now() - start).count(); }

void large_job() {
  test::MadeUpJob job(10'000, 64);
  for (int i = 0; i < 12; ++i) {
    job.ask(fmt::format("btl_tcp_latency_eth{}", i), "2", "2");
  }
  for (std::size_t host = 4096; host < 4608; ++host) {
    job.states[host]["parameters"]["btl_tcp_latency_eth0"] = {
        {"value", "1"}, {"source", "/etc/openmpi-mca-params-override.conf:1"}};
  }
  job.links[12'345]["bandwidth_mb_s"] = 110;
  const std::string output = job.output();

  const Clock::time_point start = Clock::now();
  const test::Verified verified(job, output);
  const std::string text = verified.text();
  const double for_text = seconds_since(start);
  const std::size_t json_bytes = verified.json().size();
  print(fmt::format("{}\n{} MB of reports took {:.1f} s, and {:.1f} s with {} MB of JSON too\n\n",
                    text, output.size() / 1'000'000, for_text, seconds_since(start),
                    json_bytes / 1'000'000));
}

void beside_hello(const std::string& bin, const std::string& probe) {
  const std::string amca = AMCA_BUILD_DIR "/bin/amca";
  const std::string mpirun = bin + "/mpirun";
  const EnvironmentEntries environment{{"PATH=/usr/bin:/bin", std::string("HOME=") + AMCA_BENCH_DIR,
                                        "UCX_MEM_EVENTS=no", "OMPI_ALLOW_RUN_AS_ROOT=1",
                                        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1"}};
  const std::vector<double> times = time_side_by_side(
      {{"hello", {mpirun, {mpirun, "-n", "2", probe}, environment}},
       {"verify", {amca, {amca, "verify", mpirun, "-n", "2", probe}, environment}}},
      7);
  print(fmt::format("{}: hello {:.0f} ms, verify {:.0f} ms, {:+.0f} ms\n", bin, times[0], times[1],
                    times[1] - times[0]));
}

}  // namespace
}  // namespace amca::bench

int main(int argc, char** argv) {
  amca::bench::large_job();
  for (int i = 1; i + 1 < argc; i += 2) {
    amca::bench::beside_hello(argv[i], argv[i + 1]);
  }
}
