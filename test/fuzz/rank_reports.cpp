// A job's output, on through the report reader into both of verify's reports.
#include <algorithm>

#include "test/fuzz/fuzz_target.hpp"
#include "test/support/made_up_job.hpp"

using namespace amca;

void fuzz(std::string_view input) {
  test::MadeUpJob job(1, 1);
  job.ask("btl_tcp_links", "2", "2");
  job.ask("btl_tcp_if_include", "eth0,10.1.0.0/16", "eth0");
  job.ending.result.output = input;
  const test::Verified verified(job, input);
  require(std::ranges::count(verified.text(), '\n') <= 24);
  require(nlohmann::json::accept(verified.json()));
}
