#pragma once

#include <span>
#include <string_view>

#include "paramsets/model/version.hpp"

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

// Whether a name such as NCCL_HOME or UCX_VERSION only describes an installation, as modules and
// container images do, and configures nothing.
bool describes_installation(std::string_view variable);

// Whether hosts may differ in `variable` without any harm, as in how UCX reports a crash.
bool may_differ_between_hosts(std::string_view variable);

// Whether PMIx sends `variable` to the other hosts where it finds the hardware of its library.
bool pmix_may_forward(std::string_view variable, const Release& release);

// The usual words in the value of `variable`, in lower case and separated by blanks, or nothing.
std::string_view common_words(std::string_view variable);

}  // namespace amca
