#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace amca {

// MPI_T levels: three audiences (user, tuner, dev), each at three depths (basic, detail, all).
constexpr int last_user_level = 3;
constexpr int last_level = 9;

// Such as "tuner-basic" for 4.
std::string level_name(int level);

// Takes a number, a name, or an audience alone for all of its depths.
std::optional<int> parse_level(std::string_view text);

}  // namespace amca
