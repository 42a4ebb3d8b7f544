#pragma once

#include <string>
#include <string_view>

#include "paramsets/text/hash.hpp"

// For texts that are too long or too private for a rank to report, where only equality matters.
namespace amca::verify {

inline std::string digest_of(std::string_view text) { return std::to_string(stable_hash(text)); }

// Each piece between colons has its own digest, so a search path can still be found in a longer
// one.
inline std::string disguise(std::string_view value) {
  std::string digests;
  for (std::size_t colon = 0; (colon = value.find(':')) != std::string_view::npos;
       value.remove_prefix(colon + 1)) {
    digests += digest_of(value.substr(0, colon)) + ":";
  }
  return digests + digest_of(value);
}

}  // namespace amca::verify
