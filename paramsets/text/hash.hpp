#pragma once

#include <cstdint>
#include <string_view>

namespace amca {

// 64-bit FNV-1a. Unlike std::hash, it is the same in every build, so files and variables can hold
// it.
constexpr std::uint64_t stable_hash(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  return hash;
}

}  // namespace amca
