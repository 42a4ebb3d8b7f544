#pragma once

#include <optional>
#include <string_view>

#include "paramsets/resolve/job.hpp"

// Settings that are meant for a parameter, and are written in a form that nothing reads.
namespace amca {

// What follows a prefix such as PRRTE_MCA_, which looks like one that a project reads; or nothing.
std::string_view after_wrong_prefix(std::string_view variable);

// Warns of a plain variable that has such a prefix, or a parameter's bare name. It is then idle.
void check_variable_form(Entry& entry, const Job& job, Diagnostics& diagnostics);

// Warns of commas that were meant to separate the variables of an mca_base_env_list.
void check_env_list(const Setting& list, const Job& job, Diagnostics& diagnostics);

// Why this release ignores a line of Open MPI's own files, whose effect is then Effect::none.
std::optional<Diagnostic> check_own_file_line(Entry& entry, const Catalog& catalog);

}  // namespace amca
