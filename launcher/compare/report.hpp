#pragma once

#include <string>
#include <vector>

#include "launcher/compare/comparison.hpp"
#include "launcher/output/json.hpp"

namespace amca {

std::string report_text(const Comparison& comparison);
Json report_json(const Comparison& comparison);

// The comment lines for a saved winner.
std::vector<std::string> evidence(const Comparison& comparison);

}  // namespace amca
