#include "launcher/tune/method.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <optional>
#include <random>
#include <span>

#include "launcher/measure/rounds.hpp"

namespace amca::tune {
namespace {

using Clock = std::chrono::steady_clock;

// Smaller gains do not carry over to other programs, with their own buffers and timing.
constexpr double least_gain = 0.15;

// A rule must pass this twice, so among 200 decisions a false one comes in 2% of runs at most.
constexpr double risk = 0.01;

// A run is a few calls in a row, and about this long where they are short.
constexpr double run_seconds = 100e-6;
constexpr double fewest_calls = 2;
constexpr double most_calls = 12;

constexpr int most_segments = 128;
constexpr int pairs_for_built_in = 12;
constexpr std::chrono::milliseconds sign_of_life_period{250};

constexpr Selector by_settings{};
constexpr Selector built_in{Selector::By::built_in};

// One of the things that are timed side by side.
struct Contender {
  Selector selector;
  std::string algorithm{};
};

class Measurement {
 public:
  Measurement(const Task& task, const JobLayout& layout, Ranks& ranks, const SendReport& send)
      : task_(task), layout_(layout), ranks_(ranks), send_(send), random_(task.seed) {}

  void run() {
    send_("started", layout_);
    for (std::size_t i = 0; i < task_.candidates.size() && !is_late(); ++i) {
      search(task_.candidates[i], static_cast<double>(i));
    }
    for (std::size_t i = 0; i < task_.proposals.size() && !is_late(); ++i) {
      step_.share_done = static_cast<double>(i) / static_cast<double>(task_.proposals.size());
      confirm(task_.proposals[i]);
    }
    send_("finished", {{"complete", !was_late_}});
  }

 private:
  void search(const Candidates& candidates, double collectives_done) {
    collective_ = &tuned_collective(candidates.collective);
    bypasses_han_ = layout_.han_leads && candidates.may_bypass_han;
    const std::vector<Bytes> sizes = sizes_to_measure(*collective_, layout_.ranks, task_.max_size);
    std::vector<Algorithm> algorithms;
    for (const Algorithm& algorithm : candidates.algorithms) {
      if ((algorithm.number != 0 || bypasses_han_) &&
          (!algorithm.two_ranks_only || layout_.ranks == 2) && is_right(algorithm, sizes)) {
        algorithms.push_back(algorithm);
      }
    }
    const std::size_t together = collective_->key == RuleKey::unusable ? sizes.size() : 1;
    for (std::size_t i = 0; i < sizes.size() && !is_late(); i += together) {
      step_.share_done =
          (collectives_done + static_cast<double>(i) / static_cast<double>(sizes.size())) /
          static_cast<double>(task_.candidates.size());
      if (std::ranges::count(candidates.sizes_done, sizes[i]) == 0) {
        decide(std::span(sizes).subspan(i, together), algorithms, i + together < sizes.size());
      }
    }
  }

  bool is_right(const Algorithm& algorithm, const std::vector<Bytes>& sizes) {
    return std::ranges::all_of(sizes, [&](Bytes bytes) {
      return !suits(algorithm, bytes) ||
             (!is_late() && passes_check({forcing(algorithm), algorithm.name}, bytes, true));
    });
  }

  void decide(std::span<const Bytes> sizes, std::vector<Algorithm> algorithms, bool has_next_size) {
    std::erase_if(algorithms, [&](const Algorithm& algorithm) {
      return !suits(algorithm, sizes.front()) || !suits(algorithm, sizes.back());
    });
    std::vector<Contender> contenders = {{by_settings}};
    for (const Algorithm& algorithm : algorithms) {
      contenders.push_back({forcing(algorithm), algorithm.name});
    }
    Decision decision{std::string(collective_->name)};
    for (const Bytes bytes : sizes) {
      decision.sizes.push_back({bytes});
    }
    if (const auto winner = find_winner(contenders, decision.sizes)) {
      decision.verdict = Verdict::proposed;
      decision.algorithm = algorithms[*winner - 1];
      decision.bypasses_han = bypasses_han_;
      for (SizeResult& size : decision.sizes) {
        size.today_over_built_in = today_over_built_in(size.bytes);
      }
      if (has_next_size && sizes.front() > element_bytes) {
        decision.upper_end.bytes = 2 * sizes.front() - element_bytes;
        decision.upper_end.today_over_built_in = today_over_built_in(decision.upper_end.bytes);
      }
    }
    if (!was_late_) {
      send_("decision", decision);
    }
  }

  // The job's settings now hold the rule.
  void confirm(Decision decision) {
    collective_ = &tuned_collective(decision.collective);
    const Contender rule{by_settings, decision.algorithm.name};
    const auto holds = [&](std::span<SizeResult> sizes) {
      return std::ranges::all_of(
                 sizes,
                 [&](const SizeResult& size) { return passes_check(rule, size.bytes, false); }) &&
             find_winner({{built_in}, rule}, sizes);
    };
    decision.verdict = holds(decision.sizes) ? Verdict::confirmed : Verdict::no_gain;
    if (decision.verdict == Verdict::confirmed && decision.upper_end.bytes > 0 &&
        !holds({&decision.upper_end, 1})) {
      decision.upper_end = {};
    }
    if (decision.verdict == Verdict::confirmed || !was_late_) {
      send_("decision", decision);
    }
  }

  bool passes_check(const Contender& contender, Bytes bytes, bool other_counts) {
    announce(contender.algorithm, bytes);
    Step wrong = step_;
    wrong.fault =
        ranks_.check(*collective_, contender.selector, bytes, {!task_.same_types, other_counts});
    if (!wrong.fault.empty()) {
      send_("wrong", wrong);
    }
    return wrong.fault.empty();
  }

  // The first contender is the baseline. Fills in the times and ratios of `sizes`.
  std::optional<std::size_t> find_winner(const std::vector<Contender>& contenders,
                                         std::span<SizeResult> sizes) {
    // A rule has to win with both.
    const Heap heap = task_.proposals.empty() ? Heap::keeps : Heap::returns;
    const auto run = [&](const NextRun& next) {
      RowScores seconds;
      for (const SizeResult& size : sizes) {
        seconds.push_back(time(contenders[next.candidate], size.bytes, heap) *
                          (next.candidate == baseline ? size.today_over_built_in : 1));
      }
      return seconds;
    };
    const Findings findings =
        measure_in_rounds(contenders.size(), {random_(), false, least_gain, risk},
                          {run, [&] { return is_late() ? 1.0 : 0.0; }});
    for (std::size_t row = 0; row < sizes.size(); ++row) {
      std::vector<double> seconds;
      for (const RowScores& scores : findings.candidates[baseline].runs) {
        seconds.push_back(scores[row]);
      }
      // Only the search times today's choice itself.
      if (task_.proposals.empty() && !seconds.empty()) {
        sizes[row].seconds = median(seconds);
      }
      sizes[row].ratio =
          findings.winner ? findings.candidates[*findings.winner].row_ratios[row] : Ratio();
    }
    return findings.winner;
  }

  double today_over_built_in(Bytes bytes) {
    if (!task_.has_rules_today && !layout_.han_leads) {
      return 1;
    }
    std::vector<double> differences(pairs_for_built_in);
    for (double& difference : differences) {
      difference = std::log(time({by_settings}, bytes, Heap::returns));
      difference -= std::log(time({built_in}, bytes, Heap::returns));
    }
    return std::exp(estimate(differences).mean);
  }

  double time(const Contender& contender, Bytes bytes, Heap heap) {
    announce(task_.report_each_step ? contender.algorithm : "", bytes);
    int& calls = calls_[{collective_, bytes}];
    if (calls == 0) {
      const double seconds = ranks_.time(*collective_, contender.selector, bytes, 1, heap);
      calls = static_cast<int>(std::clamp(run_seconds / seconds, fewest_calls, most_calls));
    }
    return ranks_.time(*collective_, contender.selector, bytes, calls, heap);
  }

  // A report wakes the launcher, which disturbs the ranks on its host, so there are few.
  void announce(const std::string& algorithm, Bytes bytes) {
    step_.bytes = bytes;
    if (algorithm != step_.algorithm || collective_->name != step_.collective ||
        Clock::now() - last_step_ > sign_of_life_period) {
      step_.collective = collective_->name;
      step_.algorithm = algorithm;
      send_("step", step_);
      last_step_ = Clock::now();
    }
  }

  [[nodiscard]] Selector forcing(const Algorithm& algorithm) const {
    return algorithm.number == 0 ? built_in
                                 : Selector{Selector::By::force, algorithm.number,
                                            algorithm.segment_bytes, bypasses_han_};
  }

  static bool suits(const Algorithm& algorithm, Bytes bytes) {
    const Bytes segment = algorithm.segment_bytes;
    return segment == 0 || (segment < bytes && bytes <= most_segments * segment);
  }

  bool is_late() {
    was_late_ |=
        task_.seconds > 0 && Clock::now() - began_ > std::chrono::duration<double>(task_.seconds);
    return was_late_;
  }

  const Task& task_;
  const JobLayout& layout_;
  Ranks& ranks_;
  const SendReport& send_;
  std::mt19937_64 random_;
  Clock::time_point began_ = Clock::now();
  bool was_late_ = false;
  const TunedCollective* collective_ = nullptr;
  bool bypasses_han_ = false;
  std::map<std::pair<const TunedCollective*, Bytes>, int> calls_;
  Step step_;
  Clock::time_point last_step_;
};

}  // namespace

void carry_out(const Task& task, const JobLayout& layout, Ranks& ranks, const SendReport& send) {
  Measurement(task, layout, ranks, send).run();
}

}  // namespace amca::tune
