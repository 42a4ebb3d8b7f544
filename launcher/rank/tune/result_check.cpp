#include "launcher/rank/tune/result_check.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <thread>
#include <utility>

#include "launcher/rank/tune/patterns.hpp"

namespace amca::rank {
namespace {

using tune::Senders;
using tune::Signature;

enum class Layout : std::uint8_t {
  plain,
  gapped,  // a derived type for each element
  column,  // a derived type for the whole block, with the same gaps
};

enum class Root : std::uint8_t { first, middle, last };

struct Variation {
  std::string_view name;
  Root root = Root::first;
  bool commutative = true;
  bool in_place = false;
  bool other_counts = false;  // odd, and uneven where each block has its own
  Layout send = Layout::plain;
  Layout receive = Layout::plain;
};

constexpr auto variations = std::to_array<Variation>({
    {"in a plain call"},
    {"with an operation that is not commutative", Root::last, false},
    {"in place", Root::first, false, true},
    {"in place", Root::last, true, true, true},
    {"with a derived datatype", Root::middle, false, false, true, Layout::gapped, Layout::gapped},
    {"with two datatypes", Root::middle, true, false, false, Layout::column, Layout::plain},
    {"with two datatypes", Root::last, true, false, false, Layout::plain, Layout::column},
});

// Open MPI's MPI_IN_PLACE.
void* const in_place_mark = reinterpret_cast<void*>(1);  // NOLINT(performance-no-int-to-ptr)

std::size_t stride_of(Layout layout) { return layout == Layout::plain ? 1 : 2; }

}  // namespace

// One call in one variation.
class ResultCheck::Trial {
 public:
  Trial(ResultCheck& check, CollectiveCall call, const Variation& variation, int count)
      : check_(check),
        call_(std::move(call)),
        collective_(call_.collective),
        variation_(variation) {
    call_.root = std::array{0, ranks_ / 2, ranks_ - 1}.at(static_cast<std::size_t>(variation.root));
    if (!variation.commutative) {
      call_.operation = check.compositions_.at(stride_of(variation.send) - 1);
    }
    describe(call_.send, variation.send, count, collective_.sends_a_block_to_each);
    describe(call_.receive, variation.receive, count, collective_.receives_a_block_from_each);
    check.buffers_.reserve(2 * std::max(call_.send.total_length(), call_.receive.total_length()) +
                           1);
    call_.send.data = check.buffers_.send.data();
    call_.receive.data = check.buffers_.receive.data();
  }

  bool gives_right_results() {
    const Side result = call_.receive;
    std::fill_n(check_.buffers_.receive.begin(),
                result.total_length() * stride_of(variation_.receive), filler);
    const bool has_result = arrange_arguments();
    call_();
    if (column_type_ != nullptr) {
      int (*release)(Handle * type) = check_.mpi_.library.symbol("MPI_Type_free");
      release(&column_type_);
    }
    for (std::size_t i = 0; has_result && i < result.counts.size(); ++i) {
      if (!block_is(block(result, variation_.receive, i), expected(static_cast<int>(i)),
                    stride_of(variation_.receive))) {
        return false;
      }
    }
    return true;
  }

 private:
  void describe(Side& side, Layout layout, int count, bool has_block_for_each) {
    const bool has_counts = collective_.signature == Signature::reduce_scatter ||
                            collective_.signature >= Signature::allgatherv;
    const bool both_have_blocks =
        collective_.sends_a_block_to_each && collective_.receives_a_block_from_each;
    for (int i = 0; i < (has_block_for_each ? ranks_ : 1); ++i) {
      // The two ends of a block must arrive at the same length.
      const auto key =
          static_cast<std::size_t>(!has_block_for_each || both_have_blocks ? i + rank_ : i);
      side.add_block(has_counts && variation_.other_counts
                         ? std::array{count, count / 2, 0}.at(key % 3)
                         : count);
    }
    side.count = side.counts.front();
    side.type = layout == Layout::plain ? check_.plain_type_ : check_.gapped_type_;
    if (layout == Layout::column && !has_counts) {
      const Library& library = check_.mpi_.library;
      int (*contiguous)(int count, Handle type, Handle* made) =
          library.symbol("MPI_Type_contiguous");
      int (*commit)(Handle * type) = library.symbol("MPI_Type_commit");
      contiguous(count, check_.gapped_type_, &column_type_);
      commit(&column_type_);
      side.type = column_type_;
      side.count = 1;
    }
  }

  // Writes the input, and empties the arguments that MPI ignores, as programs do. False if this
  // rank gets no result.
  bool arrange_arguments() {
    const bool is_root = rank_ == call_.root;
    const bool sends = collective_.senders != Senders::root || is_root;
    const bool receives = !collective_.only_root_receives || is_root;
    if (sends) {
      write_input(call_.send);
    }
    if (collective_.signature == Signature::bcast) {
      call_.send = is_root ? call_.send : call_.receive;
      return !is_root;
    }
    if (!sends || !receives) {
      ignore(sends ? call_.receive : call_.send, nullptr);
    } else if (variation_.in_place && collective_.senders == Senders::root) {
      ignore(call_.receive, in_place_mark);
      return false;
    } else if (variation_.in_place) {
      const bool has_own_place =
          collective_.receives_a_block_from_each && !collective_.sends_a_block_to_each;
      call_.send.data = block(call_.receive, variation_.receive,
                              has_own_place ? static_cast<std::size_t>(rank_) : 0)
                            .data();
      write_input(call_.send);
      ignore(call_.send, in_place_mark);
    }
    return receives && (collective_.senders != Senders::below_self || rank_ > 0);
  }

  void ignore(Side& side, void* data) const {
    side.data = data;
    if (!collective_.reduces) {
      side.count = 0;
      side.type = check_.mpi_.library.symbol("ompi_mpi_datatype_null");
    }
  }

  void write_input(const Side& side) const {
    for (std::size_t i = 0; i < side.counts.size(); ++i) {
      write_block(block(side, variation_.send, i), pattern_of(rank_, static_cast<int>(i)),
                  stride_of(variation_.send));
    }
  }

  [[nodiscard]] Pattern expected(int result_block) const {
    const int source_block = collective_.sends_a_block_to_each ? rank_ : 0;
    if (!collective_.reduces) {
      return pattern_of(collective_.senders == Senders::root ? call_.root : result_block,
                        source_block);
    }
    const int up_to_self = rank_ + (collective_.senders == Senders::up_to_self ? 1 : 0);
    Pattern result = pattern_of(0, source_block);
    for (int sender = 1; sender < (collective_.senders == Senders::all ? ranks_ : up_to_self);
         ++sender) {
      std::ranges::transform(
          result, pattern_of(sender, source_block), result.begin(),
          [&](Element a, Element b) { return variation_.commutative ? a + b : compose(a, b); });
    }
    return result;
  }

  static std::span<Element> block(const Side& side, Layout layout, std::size_t index) {
    const std::size_t stride = stride_of(layout);
    return {
        static_cast<Element*>(side.data) + static_cast<std::size_t>(side.offsets[index]) * stride,
        static_cast<std::size_t>(side.counts[index]) * stride};
  }

  ResultCheck& check_;
  CollectiveCall call_;
  const tune::TunedCollective& collective_;
  const Variation& variation_;
  int rank_ = check_.mpi_.rank();
  int ranks_ = check_.mpi_.size();
  Handle column_type_ = nullptr;
};

ResultCheck::ResultCheck(const Mpi& mpi, Buffers& buffers)
    : mpi_(mpi), buffers_(buffers), plain_type_(mpi.library.symbol("ompi_mpi_unsigned")) {
  int (*resize)(Handle type, std::ptrdiff_t start, std::ptrdiff_t extent, Handle * made) =
      mpi.library.symbol("MPI_Type_create_resized");
  int (*commit)(Handle * type) = mpi.library.symbol("MPI_Type_commit");
  int (*create_operation)(decltype(compose_all<1>)* function, int commutative, Handle* made) =
      mpi.library.symbol("MPI_Op_create");
  resize(plain_type_, 0, 2 * sizeof(Element), &gapped_type_);
  commit(&gapped_type_);
  create_operation(compose_all<1>, 0, &compositions_.front());
  create_operation(compose_all<2>, 0, &compositions_.back());
}

int ResultCheck::run(const tune::TunedCollective& collective, Handle communicator,
                     tune::Bytes bytes, tune::CheckScope scope) {
  const CollectiveCall call{collective, function_of(collective, mpi_.library), communicator,
                            mpi_.library.symbol("ompi_mpi_op_sum")};
  if (collective.signature == Signature::barrier) {
    return barrier_holds(call) ? 0 : 1;
  }
  int fault = 0;
  for (std::size_t i = 0; i < variations.size(); ++i) {
    Variation variation = variations.at(i);
    variation.other_counts &= scope.other_counts;
    const int count =
        static_cast<int>(bytes / tune::element_bytes) + (variation.other_counts ? 1 : 0);
    const bool applies =
        variation.send == variation.receive || (scope.mixed_types && !collective.reduces);
    // The other ranks go on whatever this one finds.
    if (applies && !Trial(*this, call, variation, count).gives_right_results() && fault == 0) {
      fault = static_cast<int>(i) + 1;
    }
  }
  return fault;
}

std::string_view ResultCheck::fault_name(int number) {
  return number == 0 ? "" : variations.at(static_cast<std::size_t>(number - 1)).name;
}

// One rank comes late, and no other may have told it by then that it has left the barrier.
bool ResultCheck::barrier_holds(const CollectiveCall& barrier) const {
  int (*probe)(int from, int tag, Handle communicator, int* found, void* status) =
      mpi_.library.symbol("MPI_Iprobe");
  constexpr int any_source = -1;
  const int ranks = mpi_.size();
  bool holds = true;
  for (const int late : {0, ranks / 2, ranks - 1}) {
    if (mpi_.rank() != late) {
      barrier();
      mpi_.send(nullptr, 0, mpi_.byte, late, 0, barrier.communicator);
      continue;
    }
    for (int looks = 0, found = 0; looks < 4; ++looks) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      probe(any_source, 0, barrier.communicator, &found, nullptr);
      holds &= found == 0;
    }
    barrier();
    for (int i = 1; i < ranks; ++i) {
      mpi_.recv(nullptr, 0, mpi_.byte, any_source, 0, barrier.communicator, nullptr);
    }
  }
  return holds;
}

}  // namespace amca::rank
