#include "test/support/sandbox.hpp"

#include <algorithm>
#include <boost/filesystem/operations.hpp>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "launcher/os/subprocess.hpp"
#include "paramsets/text/text.hpp"

namespace amca::test {

namespace fs = boost::filesystem;

Sandbox::Sandbox()
    : root_(
          (fs::canonical(fs::temp_directory_path()) / fs::unique_path("amca-%%%%%%%%")).string()) {
  for (const char* folder : {"/work", "/home", "/etc/amca-param-sets", "/bin"}) {
    fs::create_directories(root_ + folder);
  }
  variables = {{"PATH", root_ + "/bin:" AMCA_BIN_DIR ":/usr/bin:/bin:/usr/sbin:/sbin"},
               {"HOME", root_ + "/home"},
               {"SYSCONFDIR", root_ + "/etc"},
               {"SOURCE", AMCA_SOURCE_DIR},
               {"BUILD", AMCA_BUILD_DIR},
               {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
               {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}};
}

Sandbox::~Sandbox() {
  boost::system::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Sandbox::path(const std::string& name) const {
  return (fs::path(root_) / "work" / name).lexically_normal().string();
}

void Sandbox::write(const std::string& name, const std::string& text) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << text;
  if (text.starts_with("#!")) {
    fs::permissions(path(name), fs::add_perms | fs::owner_exe | fs::group_exe | fs::others_exe);
  }
}

std::string Sandbox::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path(name), std::ios::binary).rdbuf();
  return text.str();
}

bool Sandbox::exists(const std::string& name) const { return fs::exists(path(name)); }

Result Sandbox::run(const std::string& script) const {
  Command command{"/bin/bash", {"bash", "-c", "exec 2>../stderr\n" + script}, {}};
  for (const auto& [name, value] : variables) {
    command.environment.added.emplace_back(name).append("=").append(value);
  }
  const std::string folder = root_ + "/work";
  const Outcome outcome =
      run_all({command}, {Seconds(300), Seconds(5), false, folder.c_str()}).front();
  Result result{outcome.status, outcome.output, read("../stderr")};
  UNSCOPED_INFO("$ " << script << "\n" << result.out.substr(0, 2000) << result.err.substr(0, 2000));
  return result;
}

std::string Sandbox::output(const std::string& script) const {
  const Result result = run(script);
  REQUIRE(result.status == 0);
  UNSCOPED_INFO("$ " << script << "\n" << result.err.substr(0, 2000));
  return result.out;
}

std::string Sandbox::refusal(const std::string& script) const {
  const Result result = run(script);
  REQUIRE(std::pair(result.status, result.out) == std::pair(125, std::string()));
  return result.err;
}

std::string setting_of_test(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) {
    FAIL(name << " is not set; run this test through ctest");
    return {};
  }
  return value;
}

std::vector<std::string> sorted_lines(const std::string& text) {
  const std::vector<std::string_view> views = split(text, "\n");
  std::vector<std::string> lines(views.begin(), views.end());
  std::ranges::sort(lines);
  return lines;
}

}  // namespace amca::test
