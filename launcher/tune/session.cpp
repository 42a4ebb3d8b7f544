#include "launcher/tune/session.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca::tune {
namespace {

// Beyond this, the fault is the machine's and not the algorithms'.
constexpr int most_failed_jobs = 16;

class Session {
 public:
  Session(Task task, const LaunchTask& launch) : task_(std::move(task)), launch_(launch) {}

  Tuning run() && {
    while (!task_.candidates.empty() && !run_job()) {
      leave_out_what_is_done();
    }
    task_.candidates.clear();
    do {
      task_.proposals = tuning_.with(Verdict::proposed);
    } while (!task_.proposals.empty() && !run_job());
    return std::move(tuning_);
  }

 private:
  // False if another job has to take over.
  bool run_job() {
    started_ = finished_ = false;
    step_ = {};
    ++task_.seed;
    const JobFault fault = launch_(task_, tuning_, [this](const nlohmann::json& r) { receive(r); });
    if (finished_ || fault.cut_short) {
      tuning_.complete &= finished_;
      return true;
    }
    if (!rank_error_.empty()) {
      throw Failure(rank_error_);
    }
    if (!started_ || ++failed_jobs_ > most_failed_jobs) {
      // The output's last newline is left off, since the log adds one.
      throw Failure((started_ ? "too many jobs failed; the last " : "the job did not start: it ") +
                    fault.summary + ("\n" + fault.output).substr(0, fault.output.size()));
    }
    // While algorithms are timed in turn, the last step does not say which one was running.
    const bool knows_cause = !step_.algorithm.empty() || task_.report_each_step;
    if (knows_cause) {
      reject("the job " + fault.summary);
    }
    task_.report_each_step = !knows_cause;
    return false;
  }

  void receive(const nlohmann::json& report) {
    const std::string kind = report.at("kind");
    if (kind == "started") {
      started_ = true;
      tuning_.layout = report;
    } else if (kind == "step") {
      step_ = report;
    } else if (kind == "wrong") {
      step_ = report;
      reject("wrong results " + step_.fault + " at " + std::to_string(step_.bytes) + " bytes");
    } else if (kind == "decision") {
      record(report);
    } else if (kind == "finished") {
      finished_ = true;
      tuning_.complete &= report.at("complete").get<bool>();
    } else if (kind == "error") {
      rank_error_ =
          printable("on " + report.value("host", "") + ": " + report.value("message", ""));
    }
  }

  void record(Decision decision) {
    const auto same = std::ranges::find_if(tuning_.decisions, [&](const Decision& other) {
      return other.collective == decision.collective &&
             other.sizes.at(0).bytes == decision.sizes.at(0).bytes;
    });
    if (same == tuning_.decisions.end()) {
      tuning_.decisions.push_back(std::move(decision));
    } else if (same->verdict == Verdict::proposed) {
      *same = std::move(decision);
    }
  }

  // The algorithm of the last step is out at all sizes. Without one, the whole collective is.
  void reject(const std::string& reason) {
    tuning_.rejections.push_back({step_.collective, step_.algorithm, reason});
    const auto is_out = [&](const std::string& collective, const Algorithm& algorithm) {
      return collective == step_.collective &&
             (step_.algorithm.empty() || algorithm.name == step_.algorithm);
    };
    for (Decision& decision : tuning_.decisions) {
      if (is_out(decision.collective, decision.algorithm)) {
        decision.verdict = Verdict::no_gain;
      }
    }
    // While the search goes on, another algorithm can take its place.
    if (task_.proposals.empty()) {
      std::erase_if(tuning_.decisions, [&](const Decision& decision) {
        return is_out(decision.collective, decision.algorithm);
      });
    }
    for (Candidates& candidates : task_.candidates) {
      std::erase_if(candidates.algorithms, [&](const Algorithm& algorithm) {
        return is_out(candidates.collective, algorithm);
      });
    }
  }

  void leave_out_what_is_done() {
    for (Candidates& candidates : task_.candidates) {
      candidates.sizes_done.clear();
      for (const Decision& decision : tuning_.decisions) {
        if (decision.collective == candidates.collective) {
          std::ranges::transform(decision.sizes, std::back_inserter(candidates.sizes_done),
                                 &SizeResult::bytes);
        }
      }
    }
    std::erase_if(task_.candidates, [&](const Candidates& candidates) {
      return candidates.algorithms.empty() ||
             candidates.sizes_done.size() ==
                 sizes_to_measure(tuned_collective(candidates.collective), tuning_.layout.ranks,
                                  task_.max_size)
                     .size();
    });
  }

  Task task_;
  const LaunchTask& launch_;
  Tuning tuning_;
  int failed_jobs_ = 0;
  std::string rank_error_;

  // Of the current job.
  bool started_ = false;
  bool finished_ = false;
  Step step_;
};

}  // namespace

std::vector<Decision> Tuning::with(Verdict verdict) const {
  std::vector<Decision> found;
  std::ranges::copy_if(decisions, std::back_inserter(found),
                       [&](const Decision& decision) { return decision.verdict == verdict; });
  return found;
}

Tuning search_and_confirm(const Task& search, const LaunchTask& launch) {
  return Session(search, launch).run();
}

}  // namespace amca::tune
