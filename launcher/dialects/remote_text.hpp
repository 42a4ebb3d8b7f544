#pragma once

#include <string_view>

#include "launcher/dialects/exports.hpp"
#include "paramsets/releases/traits.hpp"

// mpirun copies parameters from its environment onto the ssh command line of each daemon, in bare
// double quotes. A shell on the other host then reads that line.
namespace amca {

// Whether sh or csh would change `value` inside double quotes.
bool is_shell_text(std::string_view value);

enum class Hazard : std::uint8_t {
  none,
  shell_text,
  empty,   // crashes Open MPI 5
  equals,  // Open MPI 5 cuts the value there
};

// What would become of `item` on that line, if it is in mpirun's environment.
Hazard remote_hazard(const Export& item, const Traits& traits);

// Whether mpirun or its daemons read `item`, so that it cannot go to the ranks alone.
bool is_for_daemons(const Export& item, const Traits& traits);

// Whether neither mpirun nor its daemons have any use for the parameter.
bool is_for_ranks_only(const Entry& entry);

Diagnostic no_safe_route(const Export& item);

// Exports a parameter that is for the daemons, or that has no other way to go.
void set_for_daemons(const Export& item, const Traits& traits, EnvironmentChanges& changes,
                     Diagnostics& diagnostics);

}  // namespace amca
