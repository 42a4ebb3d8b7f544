#pragma once

#include <stdexcept>
#include <string>

namespace amca {

// As env(1) and the shells have them, out of the way of a job's own exit status.
constexpr int exit_refused = 125;
constexpr int exit_cannot_run = 126;
constexpr int exit_not_found = 127;

// Ends amca with one error message.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& message, int status = exit_refused)
      : std::runtime_error(message), status_(status) {}

  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

}  // namespace amca
