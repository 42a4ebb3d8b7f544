#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "launcher/tune/messages.hpp"

// The sequence of jobs in one tuning: the search, the confirmation, and a new job after each crash.
namespace amca::tune {

// An algorithm that was found to be wrong, or that crashed or hung.
struct Rejection {
  std::string collective;
  std::string algorithm;  // empty if the collective fails without any of tune's choices
  std::string reason;
};

struct Tuning {
  JobLayout layout{};
  std::vector<Decision> decisions{};
  std::vector<Rejection> rejections{};
  bool complete = true;  // neither the budget nor a signal ended it

  [[nodiscard]] std::vector<Decision> with(Verdict verdict) const;
};

// How a job ended, if not by reporting that it had finished.
struct JobFault {
  bool cut_short = false;
  std::string summary{};  // such as "hung"
  std::string output{};   // the launcher's and Open MPI's, to follow a message
};

using ReportReceiver = std::function<void(const nlohmann::json&)>;

// Runs a job with the rules of `tuning` that are proposed or confirmed if the task has proposals,
// and else as the user gave it.
using LaunchTask = std::function<JobFault(Task, const Tuning& tuning, const ReportReceiver&)>;

// Throws Failure if the job does not start, or keeps failing.
Tuning search_and_confirm(const Task& search, const LaunchTask& launch);

}  // namespace amca::tune
