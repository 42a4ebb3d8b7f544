#include "launcher/rank/reporting.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <climits>
#include <sstream>
#include <thread>

#include "launcher/measure/report_lines.hpp"

namespace amca::rank {
namespace {

// The launcher reads blocks, not lines. A line that follows others in the pipe may be cut in two,
// with another rank's output between the halves.
void wait_until_read() {
  constexpr int most_pauses = 10'000;
  int unread = 0;
  for (int i = 0; i < most_pauses && ioctl(STDERR_FILENO, FIONREAD, &unread) == 0 && unread > 0;
       ++i) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

}  // namespace

// To stderr, since mpirun makes stdout a terminal, which cannot say what is still unread.
void send_report(const Json& report) {
  // Not std::random_device, which would make the program need glibc 2.36.
  static const std::string sender =
      std::to_string(getpid()) + "-" +
      std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
  std::istringstream lines(
      report_lines::encode(sender, report.dump(-1, ' ', true, Json::error_handler_t::replace)));
  for (std::string line; std::getline(lines, line);) {
    line += '\n';
    wait_until_read();
    if (write(STDERR_FILENO, line.data(), line.size()) < 0) {
      return;
    }
  }
}

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

}  // namespace amca::rank
