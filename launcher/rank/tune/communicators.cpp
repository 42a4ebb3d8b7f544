#include "launcher/rank/tune/communicators.hpp"

#include <stdexcept>
#include <utility>

namespace amca::rank {
namespace {

// Changes a variable, if there is one, until the end of the scope.
template <typename Value>
class Override {
 public:
  Override(Value* variable, Value value)
      : variable_(variable),
        before_(variable == nullptr ? value : std::exchange(*variable, value)) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() {
    if (variable_ != nullptr) {
      *variable_ = before_;
    }
  }

 private:
  Value* variable_;
  Value before_;
};

}  // namespace

// The component's own variable, or null. MPI_T will not do: it calls the switch for dynamic rules
// and han's priority read-only, and starting it takes as long as MPI_Init.
template <typename Value>
Value* Communicators::parameter(const std::string& name) const {
  int (*find)(const char* name, int* index) = mpi_.library.symbol("mca_base_var_find_by_name");
  int (*get_value)(int index, const void* storage, void* source, const char** file) =
      mpi_.library.symbol("mca_base_var_get_value");
  int index = 0;
  Value* storage = nullptr;
  return find(name.c_str(), &index) == 0 && get_value(index, &storage, nullptr, nullptr) == 0
             ? storage
             : nullptr;
}

Communicators::Communicators(const Mpi& mpi) : mpi_(mpi) {
  if (parameter<int>("coll_tuned_priority") == nullptr) {
    throw std::runtime_error("this job does not load coll/tuned; see its parameter 'coll'");
  }
}

Handle Communicators::get(std::string_view collective, const tune::Selector& selector) {
  if (std::exchange(collective_, collective) != collective) {
    int (*release)(Handle * communicator) = mpi_.library.symbol("MPI_Comm_free");
    for (auto& [key, communicator] : std::exchange(made_, {})) {
      release(&communicator);
    }
  }
  Handle& communicator = made_[selector];
  if (communicator == nullptr) {
    communicator = make(collective, selector);
  }
  return communicator;
}

Handle Communicators::make(std::string_view collective, const tune::Selector& selector) const {
  using By = tune::Selector::By;
  const bool forces = selector.by == By::force;
  const auto forced = [&](const char* suffix) {
    return forces ? parameter<int>("coll_tuned_" + std::string(collective) + "_algorithm" + suffix)
                  : nullptr;
  };
  const Override dynamic(
      selector.by == By::settings ? nullptr : parameter<bool>("coll_tuned_use_dynamic_rules"),
      forces);
  const Override han(selector.without_han || selector.by == By::built_in
                         ? parameter<int>("coll_han_priority")
                         : nullptr,
                     -1);
  const Override algorithm(forced(""), selector.algorithm);
  const Override segment(forced("_segmentsize"), selector.segment_bytes);
  const Override tree(forced("_tree_fanout"), tune::fanout);
  const Override chain(forced("_chain_fanout"), tune::fanout);

  int (*duplicate)(Handle communicator, Handle * copy) = mpi_.library.symbol("MPI_Comm_dup");
  Handle copy = nullptr;
  duplicate(mpi_.world, &copy);
  return copy;
}

bool Communicators::han_outranks_tuned() const {
  const int* han = parameter<int>("coll_han_priority");
  return han != nullptr && *han > *parameter<int>("coll_tuned_priority");
}

}  // namespace amca::rank
