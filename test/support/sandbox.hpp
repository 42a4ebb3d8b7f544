#pragma once

#include <map>
#include <string>
#include <vector>

#include "test/support/catch.hpp"

namespace amca::test {

struct Result {
  int status = 0;
  std::string out;
  std::string err;
};

// A folder of its own to run shell commands in, with the built amca on PATH and nothing inherited.
// The current directory is work/; beside it are home/, etc/ (SYSCONFDIR) and bin/ (on PATH).
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // Paths are from work/. A file that starts with "#!" is made executable.
  [[nodiscard]] std::string path(const std::string& name) const;
  void write(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] bool exists(const std::string& name) const;

  // Runs `script` in bash.
  [[nodiscard]] Result run(const std::string& script) const;

  // Requires success, and gives the output.
  std::string output(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)

  // Requires amca's refusal with nothing launched, and gives the message.
  [[nodiscard]] std::string refusal(const std::string& script) const;

  std::map<std::string, std::string> variables;

 private:
  std::string root_;
};

// A variable that ctest gives to the test.
std::string setting_of_test(const char* name);

std::vector<std::string> sorted_lines(const std::string& text);

}  // namespace amca::test
