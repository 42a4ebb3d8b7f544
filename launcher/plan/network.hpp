#pragma once

#include <string>
#include <string_view>

// This host's names and interfaces. Nothing here asks a name server.
namespace amca {

// Also takes the names that sites give a host's other networks, such as node01-ib.
bool is_this_host(std::string_view name);

// For IPv4, with `subnet` as in 10.1.0.0/16.
bool is_in_subnet(const std::string& address, std::string_view subnet);

// Whether this host has an interface of that name, or one in that IPv4 subnet. True if it cannot
// tell.
bool has_interface(std::string_view name_or_subnet);

}  // namespace amca
