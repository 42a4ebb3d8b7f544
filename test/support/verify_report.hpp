#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "test/support/sandbox.hpp"

namespace amca::test {

// The result of a script that ends in `amca verify --json`.
struct VerifyReport {
  explicit VerifyReport(const Result& result)
      : status(result.status),
        json(nlohmann::json::parse(result.out)),
        text(result.out + result.err) {}

  // Null if it is not listed.
  [[nodiscard]] nlohmann::json setting(const std::string& name) const {
    for (const nlohmann::json& item : json.at("settings")) {
      if (item.at("name") == name) {
        return item;
      }
    }
    return nullptr;
  }

  // Each as "FROM TO TRANSPORT MEDIUM DEVICE", joined by " | ". Requires plausible speeds.
  [[nodiscard]] std::string links() const {
    std::string all;
    for (const nlohmann::json& link : json.at("links")) {
      all += all.empty() ? "" : " |";
      for (const char* key : {"from", "to", "transport", "medium", "device"}) {
        all +=
            (all.empty() ? "" : " ") + (link[key].is_null() ? "-" : link[key].get<std::string>());
      }
      REQUIRE(link.at("latency_us") > 0);
      REQUIRE(link.at("bandwidth_mb_s") > 0);
    }
    return all;
  }

  int status;
  nlohmann::json json;
  std::string text;
};

}  // namespace amca::test
