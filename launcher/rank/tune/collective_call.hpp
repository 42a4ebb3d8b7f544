#pragma once

#include <cstdint>
#include <vector>

#include "launcher/rank/mpi.hpp"
#include "launcher/tune/tuned_collectives.hpp"

namespace amca::rank {

using Element = std::uint32_t;
static_assert(sizeof(Element) == tune::element_bytes);

// The send or the receive arguments. A collective uses `count`, or else `counts` and `offsets`.
struct Side {
  void* data = nullptr;
  Handle type = nullptr;
  int count = 0;
  std::vector<int> counts{};  // one for each block
  std::vector<int> offsets{};

  void add_block(int length);
  [[nodiscard]] std::size_t total_length() const;
};

// Any collective, with its arguments.
struct CollectiveCall {
  const tune::TunedCollective& collective;
  Symbol function;
  Handle communicator;
  Handle operation;
  int root = 0;
  Side send{};  // a broadcast's only buffer
  Side receive{};

  void operator()() const;
};

// The collective's function in libmpi.
Symbol function_of(const tune::TunedCollective& collective, const Library& library);

// A rank's message buffers, which only grow.
struct Buffers {
  std::vector<Element> send;
  std::vector<Element> receive;

  void reserve(std::size_t elements);
};

}  // namespace amca::rank
