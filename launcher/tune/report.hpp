#pragma once

#include <string>
#include <vector>

#include "launcher/os/subprocess.hpp"
#include "launcher/output/json.hpp"
#include "launcher/tune/session.hpp"

namespace amca::tune {

// The table of gains, and what was rejected.
std::string findings_text(const Tuning& tuning);

// "64 ranks on 2 hosts (a, b)".
std::string layout_text(const JobLayout& layout);

// `saved` is the set's path, or empty.
std::string conclusion(const Tuning& tuning, const std::string& saved, Seconds elapsed);
Json report_json(const Tuning& tuning, const std::string& saved, Seconds elapsed);

}  // namespace amca::tune
