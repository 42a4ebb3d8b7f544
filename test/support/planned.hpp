#pragma once

#include <string>
#include <vector>

#include "launcher/command_line/request.hpp"

namespace amca::test {

std::vector<std::string> words_of(std::string_view text);

// Plans a launch without running anything, and gives the changed variables, the launcher's
// arguments, and each warning or error after a "!". `variables` and `arguments` are
// blank-separated.
std::string plan_of(Dialect dialect, Catalog catalog, const std::string& set,
                    const std::string& variables, const std::string& arguments);

}  // namespace amca::test
