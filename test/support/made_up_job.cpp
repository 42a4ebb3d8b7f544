#include "test/support/made_up_job.hpp"

#include <spdlog/fmt/fmt.h>

#include "launcher/measure/report_lines.hpp"
#include "launcher/measure/report_reader.hpp"
#include "launcher/rank/verify/ring.hpp"
#include "launcher/verify/digest.hpp"
#include "test/support/made_up_info.hpp"

namespace amca::test {
namespace {

using nlohmann::json;

const Catalog& catalog() {
  static const Catalog made_up = made_up_catalog(5);
  return made_up;
}

json sound_state() {
  return {{"kind", "state"},
          {"context", 0},
          {"pml", "ob1"},
          {"mtl", ""},
          {"btls", {"self", "sm", "tcp"}},
          {"collectives", {"han", "tuned", "basic"}},
          {"components", {"btl_self", "btl_sm", "btl_tcp", "coll_basic", "coll_han", "coll_tuned"}},
          {"parameters", json::object()},
          {"variables", json::object()},
          {"files", json::object()}};
}

json sound_link(std::size_t from, int to, bool within_host) {
  return {{"kind", "link"},
          {"from", from},
          {"to", to},
          {"latency_us", within_host ? 0.25 : 21},
          {"bandwidth_mb_s", within_host ? 9000 : 1900},
          {"btls", json::array({within_host ? "sm" : "tcp"})},
          {"interfaces", within_host ? json::array() : json::array({"eth0"})},
          {"ports", json::array()}};
}

}  // namespace

MadeUpJob::MadeUpJob(std::size_t host_count, std::size_t ranks_per_host)
    : states(host_count, sound_state()) {
  std::vector<std::size_t> host_of_rank;
  for (std::size_t host = 0; host < host_count; ++host) {
    const std::string name = fmt::format("n{:05}", host + 1);
    hosts.push_back({{"kind", "host"},
                     {"host", name},
                     {"version", catalog().version().text()},
                     {"library", "/opt/mpi/lib/libmpi.so.40"},
                     {"cores", fmt::format("0-{}", ranks_per_host - 1)},
                     {"interfaces", {{"eth0", json::array({"10.1.0.1"})}}},
                     {"infiniband", json::array()}});
    for (std::size_t core = 0; core < ranks_per_host; ++core) {
      ranks.push_back({{"kind", "rank"},
                       {"rank", ranks.size()},
                       {"size", host_count * ranks_per_host},
                       {"host", name},
                       {"cpus", fmt::format("{},{}", core, core + ranks_per_host)},
                       {"cores", std::to_string(core)}});
      host_of_rank.push_back(host);
    }
  }
  const std::vector<rank::Schedule> schedules = rank::schedule_meetings(host_of_rank);
  for (std::size_t from = 0; from < schedules.size(); ++from) {
    for (const rank::Meeting& meeting : schedules[from]) {
      if (meeting.leads) {
        links.push_back(sound_link(from, meeting.peer, &meeting == schedules[from].data()));
      }
    }
  }
}

void MadeUpJob::ask(const std::string& name, const std::string& value, const std::string& held) {
  const Setting written{.name = name, .value = value, .origin = {Source::am_set, "site.conf", 3}};
  questions.settings.push_back({.written = written, .name = name, .value = value});
  for (json& state : states) {
    state["parameters"][name] = {
        {"value", held}, {"type", "int"}, {"source", "environment"}, {"inherited", value}};
  }
}

std::string MadeUpJob::output() const {
  std::string text;
  const auto send = [&](const json& report) { text += report_lines::encode("1", report.dump()); };
  std::vector<std::string> ids;
  for (json state : states) {
    state["id"] = ids.emplace_back(verify::digest_of(state.dump()));
    send(state);
  }
  for (const auto* reports : {&hosts, &links, &others}) {
    std::ranges::for_each(*reports, send);
  }
  for (json rank : ranks) {
    rank["state"] = ids.at(std::stoul(rank["host"].get<std::string>().substr(1)) - 1);
    send(rank);
  }
  return text;
}

Verified::Verified(const MadeUpJob& job, std::string_view output) {
  ReportReader reader([&](const nlohmann::json& report) { seen.add(report); });
  reader.read(output);
  verdict = verify::judge(job.questions, catalog(), seen, job.ending);
}

}  // namespace amca::test
