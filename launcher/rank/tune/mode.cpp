#include "launcher/rank/tune/mode.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <numeric>
#include <stdexcept>

#include "launcher/rank/tune/communicators.hpp"
#include "launcher/rank/tune/result_check.hpp"

namespace amca::rank {
namespace {

using tune::Bytes;
using tune::TunedCollective;

struct Order {
  enum class Action : std::uint8_t { stop, time, check };
  Action action = Action::stop;
  std::size_t collective = 0;  // in tuned_collectives()
  tune::Selector selector{};
  Bytes bytes = 0;
  int calls = 0;
  tune::Heap heap = tune::Heap::returns;
  tune::CheckScope scope{};
};

// For smaller messages, scratch memory fits into what malloc keeps in any program.
constexpr Bytes smallest_returned = 64 << 10;

// From now on, malloc gives memory back only when malloc_trim() tells it to.
void keep_freed_memory() {
  constexpr int highest_allowed = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, highest_allowed);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
}

class MpiRanks : public tune::Ranks {
 public:
  explicit MpiRanks(const Mpi& mpi) : mpi_(mpi) {}

  // Whole on rank 0 only.
  [[nodiscard]] tune::JobLayout layout() const {
    int (*gather)(const void*, int, Handle, void*, int, Handle, int root, Handle) =
        mpi_.library.symbol("MPI_Gather");
    using Name = std::array<char, HOST_NAME_MAX + 1>;
    Name own{};
    host_name().copy(own.data(), HOST_NAME_MAX);
    std::vector<Name> names(mpi_.rank() == 0 ? static_cast<std::size_t>(mpi_.size()) : 0);
    gather(&own, sizeof own, mpi_.byte, names.data(), sizeof own, mpi_.byte, 0, control_);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());

    tune::JobLayout layout{mpi_.size()};
    for (const Name& name : names) {
      layout.hosts.emplace_back(name.data());
    }
    // han stands aside on one host, and with one rank on each.
    layout.han_leads =
        names.size() > 1 && std::ssize(names) < layout.ranks && communicators_.han_outranks_tuned();
    return layout;
  }

  double time(const TunedCollective& collective, tune::Selector selector, Bytes bytes, int calls,
              tune::Heap heap) override {
    const std::vector<double> seconds =
        give({Order::Action::time, index_of(collective), selector, bytes, calls, heap});
    return std::accumulate(seconds.begin(), seconds.end(), 0.0) / calls;
  }

  std::string check(const TunedCollective& collective, tune::Selector selector, Bytes bytes,
                    tune::CheckScope scope) override {
    const std::vector<double> fault =
        give({Order::Action::check, index_of(collective), selector, bytes, 0, {}, scope});
    return std::string(ResultCheck::fault_name(static_cast<int>(fault.front())));
  }

  // Rank 0's order goes to all, and they carry it out. Gives the largest of the ranks' answers on
  // rank 0, and nothing after the order to stop.
  std::vector<double> give(Order order) {
    broadcast_(&order, sizeof order, mpi_.byte, 0, control_);
    if (order.action == Order::Action::stop) {
      return {};
    }
    const TunedCollective& collective = tune::tuned_collectives()[order.collective];
    Handle communicator = communicators_.get(collective.name, order.selector);
    const std::vector<double> own =
        order.action == Order::Action::time
            ? time_calls(collective, communicator, order)
            : std::vector<double>(1,
                                  checks_.run(collective, communicator, order.bytes, order.scope));
    std::vector<double> largest(own.size());
    reduce_(own.data(), largest.data(), static_cast<int>(own.size()), double_type_, maximum_, 0,
            control_);
    return largest;
  }

 private:
  static std::size_t index_of(const TunedCollective& collective) {
    return static_cast<std::size_t>(&collective - tune::tuned_collectives().data());
  }

  std::vector<double> time_calls(const TunedCollective& collective, Handle communicator,
                                 const Order& order) {
    Side side{nullptr, element_type_, static_cast<int>(order.bytes / tune::element_bytes)};
    const bool has_blocks =
        collective.sends_a_block_to_each || collective.receives_a_block_from_each;
    for (int blocks = has_blocks ? mpi_.size() : 1; blocks > 0; --blocks) {
      side.add_block(side.count);
    }
    buffers_.reserve(side.total_length());
    CollectiveCall call{
        collective, function_of(collective, mpi_.library), communicator, sum_, 0, side, side};
    call.send.data = buffers_.send.data();
    call.receive.data = buffers_.receive.data();

    const bool returns_memory = order.heap == tune::Heap::returns &&
                                std::ssize(side.counts) * order.bytes >= smallest_returned;

    // The first call brings this algorithm's code and memory back into the caches.
    call();
    std::vector<double> seconds(static_cast<std::size_t>(order.calls));
    for (double& elapsed : seconds) {
      if (returns_memory) {
        malloc_trim(0);
      }
      // Else a rank that only sends would run ahead, and calls would overlap.
      if (collective.signature != tune::Signature::barrier) {
        barrier_(control_);
      }
      const auto start = std::chrono::steady_clock::now();
      call();
      elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    return seconds;
  }

  const Mpi& mpi_;
  Handle element_type_ = mpi_.library.symbol("ompi_mpi_unsigned");
  Handle double_type_ = mpi_.library.symbol("ompi_mpi_double");
  Handle sum_ = mpi_.library.symbol("ompi_mpi_op_sum");
  Handle maximum_ = mpi_.library.symbol("ompi_mpi_op_max");
  int (*barrier_)(Handle) = mpi_.library.symbol("MPI_Barrier");
  int (*broadcast_)(void*, int, Handle, int root, Handle) = mpi_.library.symbol("MPI_Bcast");
  int (*reduce_)(const void*, void*, int, Handle type, Handle operation, int root,
                 Handle) = mpi_.library.symbol("MPI_Reduce");

  Communicators communicators_{mpi_};
  // For orders and answers, which the rules on trial must not touch.
  Handle control_ = communicators_.make("", {tune::Selector::By::built_in});
  Buffers buffers_;
  ResultCheck checks_{mpi_, buffers_};
};

}  // namespace

void tune_collectives(const Mpi& mpi, const Json& request) {
  const tune::Task task = request;
  // Ranks without the rules would choose other algorithms than the rest, and hang.
  if (access(task.shared_file.c_str(), R_OK) != 0) {
    throw std::runtime_error("cannot read " + task.shared_file +
                             "; --save needs a folder that all hosts share");
  }
  mpi.init(nullptr, nullptr);
  if (mpi.size() < 2) {
    throw std::runtime_error("the job has one rank, and so no collectives to tune");
  }
  keep_freed_memory();
  MpiRanks ranks(mpi);
  const tune::JobLayout layout = ranks.layout();
  if (mpi.rank() == 0) {
    tune::carry_out(task, layout, ranks, [](const std::string& kind, Json report) {
      report["kind"] = kind;
      send_report(report);
    });
  }
  // Rank 0 gives the order to stop at once. The others take their orders from it until then.
  while (!ranks.give({}).empty()) {
  }
  mpi.finalize();
}

}  // namespace amca::rank
