#include <algorithm>
#include <set>

#include "launcher/measure/report_lines.hpp"
#include "launcher/measure/report_reader.hpp"
#include "launcher/rank/verify/ring.hpp"
#include "launcher/verify/host_ranges.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/catch.hpp"

using namespace amca;
using nlohmann::json;

TEST_CASE("reports survive tags, other ranks' lines and any cut of the output") {
  const json first = {{"text", std::string(2000, 'a') + "@amca 1 . <&>\n"}};
  const json second = {{"text", std::string(2000, '@')}};
  const std::string first_lines = report_lines::encode("1", first.dump());
  const std::string second_lines = report_lines::encode("2", second.dump());
  const auto of_first = split_lines(first_lines);
  const auto of_second = split_lines(second_lines);
  std::string output = "a warning\n";
  for (std::size_t i = 0; i < of_second.size(); ++i) {
    output += i < of_first.size() ? concat({"[1,0]<stderr>:", of_first[i], "\n"}) : "";
    output += concat({"<stderr rank=\"1\">", of_second[i], "&#010;</stderr>\r\n"});
  }

  std::vector<json> reports;
  ReportReader reader([&](const json& report) { reports.push_back(report); });
  const std::size_t step = GENERATE(1U, 7U, 100'000U);
  for (std::size_t at = 0; at < output.size(); at += step) {
    reader.read(output.substr(at, step));
  }
  CHECK(reports == std::vector<json>{first, second});
  CHECK(reader.other_output() == "a warning\n");
}

TEST_CASE("a damaged report costs only itself") {
  int sum = 0;
  ReportReader reader([&](const json& report) { sum += report.at("n").get<int>(); });
  reader.read("@amca 1 . {\"n\":\n@amca 1@\n@amca 1 . [@\n@amca 1 . {}@\n@amca 1 . {\"n\":5}@\n");
  CHECK(sum == 5);
  CHECK(reader.damaged_reports() == 4);
}

TEST_CASE("links go round a ring of hosts, and both ends expect each in the same round") {
  const std::size_t host_count = GENERATE(range(1U, 8U));
  const bool by_node = GENERATE(false, true);
  std::vector<std::size_t> hosts(3 * host_count);
  for (std::size_t rank = 0; rank < hosts.size(); ++rank) {
    hosts[rank] = by_node ? rank % host_count : rank / 3;
  }
  const std::vector<rank::Schedule> schedules = rank::schedule_meetings(hosts);
  std::multiset<std::pair<std::size_t, std::size_t>> links;
  for (std::size_t rank = 0; rank < hosts.size(); ++rank) {
    for (std::size_t round = 0; round < schedules[rank].size(); ++round) {
      if (const auto [peer, leads] = schedules[rank][round]; leads) {
        CHECK(schedules.at(peer)[round].peer == static_cast<int>(rank));
        links.emplace(hosts[rank], hosts.at(peer));
      }
    }
  }
  std::multiset<std::pair<std::size_t, std::size_t>> expected;
  for (std::size_t host = 0; host < host_count; ++host) {
    expected.emplace(host, host);
    if (host + 1 < host_count || host_count > 2) {
      expected.emplace(host, (host + 1) % host_count);
    }
  }
  CHECK(links == expected);
}

TEST_CASE("like hosts are folded into ranges") {
  using verify::host_ranges;
  CHECK(host_ranges({"n002", "n001", "n003", "n002", "n007"}) == "n[001-003,007]");
  CHECK(host_ranges({"n10", "n9", "login", "gpu1"}) == "gpu1,login,n[9-10]");
  CHECK(host_ranges({"r1n1.dc2", "r1n2.dc2", "7", "8"}) == "[7-8],r1n[1-2].dc2");
  CHECK(host_ranges({"n01", "n2", "n99999999999"}) == "n[2,01,99999999999]");

  std::vector<std::string> odd;
  for (int i = 1001; i < 2000; i += 2) {
    odd.push_back("n" + std::to_string(i));
  }
  CHECK(host_ranges(odd) == "n[1001,1003,1005,1007,1009,1011,1013,1015,1017,...] (500 hosts)");
}
