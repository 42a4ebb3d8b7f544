#include "launcher/rank/verify/cpus.hpp"

#include <sched.h>

#include <array>
#include <cstring>
#include <fstream>
#include <future>

namespace amca::rank {
namespace {

// One cpu_set_t holds 1,024 CPUs, and Linux is built for up to 8,192.
using Mask = std::array<cpu_set_t, 8>;

}  // namespace

Cpus bound_cpus() {
  Mask mask{};
  sched_getaffinity(0, sizeof mask, mask.data());
  Cpus cpus;
  for (std::size_t cpu = 0; cpu < mask.size() * CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof mask, mask.data())) {
      cpus.insert(static_cast<int>(cpu));
    }
  }
  return cpus;
}

// A thread that asks for every CPU gets those that the cgroup allows. The rank stays where it is.
Cpus available_cpus() {
  const auto ask_for_all = [] {
    Mask all;
    std::memset(all.data(), 0xff, sizeof all);
    sched_setaffinity(0, sizeof all, all.data());
    return bound_cpus();
  };
  return std::async(std::launch::async, ask_for_all).get();
}

Cpus cores_of(const Cpus& cpus) {
  Cpus cores;
  for (const int cpu : cpus) {
    std::ifstream threads("/sys/devices/system/cpu/cpu" + std::to_string(cpu) +
                          "/topology/thread_siblings_list");
    int first = 0;
    cores.insert(threads >> first ? first : cpu);
  }
  return cores;
}

std::string cpu_list(const Cpus& cpus) {
  std::string list;
  for (const int cpu : cpus) {
    if (!cpus.contains(cpu - 1)) {
      list += (list.empty() ? "" : ",") + std::to_string(cpu);
    } else if (!cpus.contains(cpu + 1)) {
      list += "-" + std::to_string(cpu);
    }
  }
  return list;
}

}  // namespace amca::rank
