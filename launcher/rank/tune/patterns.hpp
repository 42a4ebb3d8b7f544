#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "launcher/rank/tune/collective_call.hpp"

// The data with which results are checked.
namespace amca::rank {

// What gaps and unused buffers hold.
constexpr Element filler = 0xEEEEEEEE;

// Data repeats with a prime period, so a reduction over many ranks is cheap to work out.
using Pattern = std::array<Element, 251>;

// What `rank` sends as its block number `block`.
Pattern pattern_of(int rank, int block);

// An operation that is associative and not commutative, and never loses an operand.
Element compose(Element first, Element second);

// The same for MPI_Op_create, on every `Stride`th element.
template <int Stride>
void compose_all(const Element* first, Element* second, const int* count, Handle* /*type*/) {
  for (int i = 0; i < *count * Stride; i += Stride) {
    second[i] = compose(first[i], second[i]);
  }
}

// `pattern` stands at every `stride`th element of `block`, with the filler between.
void write_block(std::span<Element> block, const Pattern& pattern, std::size_t stride);
bool block_is(std::span<const Element> block, const Pattern& pattern, std::size_t stride);

}  // namespace amca::rank
