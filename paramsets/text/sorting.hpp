#pragma once

#include <algorithm>

namespace amca {

// A stable sort for what is nearly always in order already, so that a launch need not load its
// code.
template <typename Range, typename Key>
void put_in_order(Range&& range, Key key) {
  if (!std::ranges::is_sorted(range, {}, key)) {
    std::ranges::stable_sort(range, {}, key);
  }
}

}  // namespace amca
