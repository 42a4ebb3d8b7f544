#pragma once

#include <optional>
#include <string_view>

#include "launcher/os/subprocess.hpp"

namespace amca {

// Shows progress on stderr. A terminal gets one line with a bar, and a log file gets plain lines.
class Progress {
 public:
  explicit Progress(bool quiet);

  // On a terminal: "[####    ] STEP, at most 0:01:30 left: SUBJECT", with `done` from 0 to 1.
  void show_bar(double done, std::string_view step, std::optional<Seconds> time_left,
                std::string_view subject) const;
  void erase_bar() const;

  // Whole lines. A terminal gets the routine ones through the bar instead.
  void show_routine(std::string_view lines) const;
  void show(std::string_view lines) const;

 private:
  bool quiet_;
  bool terminal_;
};

}  // namespace amca
