#pragma once

#include <span>
#include <string_view>

// Plain variables that configure the libraries under and beside Open MPI, such as UCX_TLS.
namespace amca {

struct VariableFamily {
  std::string_view prefix;
  std::string_view library;
  std::string_view common_names{};  // without the prefix, separated by blanks; never all there are
};

std::span<const VariableFamily> variable_families();

// The family whose prefix starts `variable`, or null.
const VariableFamily* family_of(std::string_view variable);

inline bool is_library_variable(std::string_view variable) {
  return family_of(variable) != nullptr;
}

}  // namespace amca
