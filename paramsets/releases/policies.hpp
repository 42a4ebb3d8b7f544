#pragma once

#include <optional>
#include <string>

#include "paramsets/catalog/values.hpp"
#include "paramsets/model/entry.hpp"
#include "paramsets/model/version.hpp"

// The mapping, binding and ranking policies: an object, then qualifiers after colons.
namespace amca {

// The object in lower case: "socket" for "SOCKET:span" and "ppr:2:socket", "" for ":nolocal".
std::string policy_object(std::string_view policy);

bool has_qualifier(std::string_view policy, std::string_view start);

// Open MPI 5 refuses a mapping whose object is smaller than the binding's.
bool is_narrower(std::string_view mapping, std::string_view binding);

// Open MPI 5 takes the mapping's pe= only with a binding to cores or hardware threads.
bool allows_pe(std::string_view binding);

// Nothing for a parameter that is no policy.
std::optional<ValueFault> policy_fault(const Entry& entry);

bool is_policy_of_another_release(const Entry& entry, const Release& release);

}  // namespace amca
