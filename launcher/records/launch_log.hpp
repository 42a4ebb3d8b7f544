#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "launcher/os/environment.hpp"

namespace amca {

constexpr std::string_view log_folder_variable = "AMCA_RECORD_DIR";

// Puts `record` into a new file in that folder, which only its owner can read. Gives the reason if
// it cannot, since that must not stop the launch.
[[nodiscard]] std::optional<std::string> add_to_launch_log(std::string_view record,
                                                           const Environment& environment);

}  // namespace amca
