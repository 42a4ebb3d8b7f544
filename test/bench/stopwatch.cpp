#include "test/bench/stopwatch.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>
#include <stdexcept>

#include "launcher/measure/statistics.hpp"

namespace amca::bench {
namespace {

double time_once(const Subject& subject) {
  const std::vector<char*> argv = pointers_to(subject.command.argv);
  const std::vector<char*> environment = pointers_to(subject.command.environment);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, 1, 2);
  subject.before();

  pid_t child = 0;
  int status = -1;
  const auto began = std::chrono::steady_clock::now();
  if (posix_spawn(&child, subject.command.executable.c_str(), &actions, nullptr, argv.data(),
                  environment.data()) == 0) {
    waitpid(child, &status, 0);
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - began;

  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) {
    throw std::runtime_error(subject.label + " failed");
  }
  return time.count();
}

}  // namespace

std::vector<double> time_side_by_side(const std::vector<Subject>& subjects, int rounds) {
  std::ranges::for_each(subjects, time_once);
  std::vector<std::size_t> order(subjects.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random(std::random_device{}());
  std::vector<std::vector<double>> times(subjects.size());
  for (int round = 0; round < rounds; ++round) {
    std::ranges::shuffle(order, random);
    for (const std::size_t i : order) {
      times[i].push_back(time_once(subjects[i]));
    }
  }
  std::vector<double> medians(times.size());
  std::ranges::transform(times, medians.begin(), median);
  return medians;
}

}  // namespace amca::bench
