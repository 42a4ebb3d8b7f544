#pragma once

#include <vector>

#include "launcher/verify/settings.hpp"

// What nobody asked for, but should be the same on all hosts.
namespace amca::verify {

// Adds the parameters and library variables in which hosts differ from each other to `settings`.
void compare_unasked_settings(const Evidence& evidence, std::vector<CheckedSetting>& settings,
                              Diagnostics& findings);

// Makes a setting differ if the rules file that it names is missing or unlike on some hosts.
void compare_files(const Evidence& evidence, std::vector<CheckedSetting>& settings,
                   Diagnostics& findings);

}  // namespace amca::verify
