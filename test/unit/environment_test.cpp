#include "launcher/os/environment.hpp"

#include <array>

#include "test/support/catch.hpp"

using namespace amca;

TEST_CASE("the environment finds variables as getenv does, and keeps the order of the rest") {
  const std::array<const char*, 8> entries = {
      "UCX_TLS=rc", "B=first", "no equals", "UCX=", "B=second", "UCX_NET=", "A=1=2", nullptr};
  const Environment environment(entries.data());
  REQUIRE(environment.find("A") == "1=2");
  REQUIRE(environment.find("B") == "first");
  REQUIRE(environment.find("UCX") == "");
  REQUIRE_FALSE(environment.find("UCX_"));
  const auto found = environment.starting_with("UCX_");
  REQUIRE(found.size() == 2);
  REQUIRE(found[0].name == "UCX_NET");
  REQUIRE(found[1].value == "rc");

  const EnvironmentEntries after =
      environment.entries_after({{"A", std::nullopt}, {"B", "third"}, {"C", ""}});
  REQUIRE(after.inherited ==
          std::vector<std::string_view>{"UCX_TLS=rc", "no equals", "UCX=", "UCX_NET="});
  REQUIRE(after.added == std::vector<std::string>{"B=third", "C="});
}
