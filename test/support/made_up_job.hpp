#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "launcher/verify/verdict.hpp"

namespace amca::test {

// The reports of a sound job under `amca verify`, for a test to spoil. The hosts are n00001 and so
// on, each rank has a core of its own, and the links are those that real ranks would measure.
struct MadeUpJob {
  MadeUpJob(std::size_t host_count, std::size_t ranks_per_host);

  // Asks for a parameter at site.conf:3, and gives every rank `held`.
  void ask(const std::string& name, const std::string& value, const std::string& held);

  // What the launcher would print.
  [[nodiscard]] std::string output() const;

  verify::Questions questions;
  verify::JobEnding ending{{}, "/opt/amca/libexec/amca/amca-rank"};
  std::vector<nlohmann::json> hosts;
  std::vector<nlohmann::json> states;  // one for each host
  std::vector<nlohmann::json> ranks;
  std::vector<nlohmann::json> links;
  std::vector<nlohmann::json> others;
};

// What `amca verify` makes of a job's output, on the made-up Open MPI 5.
struct Verified {
  Verified(const MadeUpJob& job, std::string_view output);
  explicit Verified(const MadeUpJob& job) : Verified(job, job.output()) {}

  [[nodiscard]] std::string text() const { return verify::report_text(verdict, seen); }
  [[nodiscard]] std::string json() const { return verify::report_json(verdict, seen); }

  verify::Observations seen;
  verify::Verdict verdict;
};

}  // namespace amca::test
