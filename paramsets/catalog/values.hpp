#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "paramsets/catalog/inventory.hpp"

namespace amca {

struct ValueFault {
  std::string reason;  // completes "bad value 'V' for 'NAME': "
  std::string suggestion{};
};

// What is wrong with `value`, by the rules with which Open MPI reads the parameter's type.
std::optional<ValueFault> value_fault(const Parameter& parameter, const std::string& value);

// As Open MPI reads one, such as 0x10 or 64k.
std::optional<std::uint64_t> parse_integer(const std::string& value);

// Any number, or one of Open MPI's words for true and false.
std::optional<bool> parse_bool(std::string_view value);

// Whether two texts give `parameter` the same value, such as 64k and 65536.
bool same_value(const Parameter* parameter, const std::string& a, const std::string& b);

}  // namespace amca
