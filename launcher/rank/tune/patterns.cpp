#include "launcher/rank/tune/patterns.hpp"

#include <algorithm>
#include <cstdint>

namespace amca::rank {
namespace {

// An element stands for the map x -> high * x + low on 16-bit numbers, with `high` odd.
constexpr Element high_one = 0x10000;

std::vector<Element> one_period(const Pattern& pattern, std::size_t stride) {
  std::vector<Element> memory(pattern.size() * stride, filler);
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    memory[i * stride] = pattern.at(i);
  }
  return memory;
}

}  // namespace

// A linear congruential generator with Knuth's constants, mixed so that near seeds part at once.
Pattern pattern_of(int rank, int block) {
  Pattern pattern{};
  auto state = static_cast<std::uint64_t>(rank) << 32U | static_cast<std::uint64_t>(block);
  for (Element& element : pattern) {
    state = (state ^ state >> 29U) * 6364136223846793005U + 1442695040888963407U;
    element = static_cast<Element>(state >> 32U) | high_one;
  }
  return pattern;
}

Element compose(Element first, Element second) {
  const Element factor = second / high_one;
  return (first / high_one * factor * high_one) + ((first % high_one * factor + second) % high_one);
}

void write_block(std::span<Element> block, const Pattern& pattern, std::size_t stride) {
  const std::vector<Element> memory = one_period(pattern, stride);
  for (std::size_t at = 0; at < block.size(); at += memory.size()) {
    std::copy_n(memory.data(), std::min(memory.size(), block.size() - at), &block[at]);
  }
}

bool block_is(std::span<const Element> block, const Pattern& pattern, std::size_t stride) {
  const std::vector<Element> memory = one_period(pattern, stride);
  for (std::size_t at = 0; at < block.size(); at += memory.size()) {
    if (!std::equal(memory.data(), memory.data() + std::min(memory.size(), block.size() - at),
                    &block[at])) {
      return false;
    }
  }
  return true;
}

}  // namespace amca::rank
