#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

// The two sections would be an error together.
const std::string site = R"(btl_tcp_links = 1
[env PARTITION=gpu*]
btl_tcp_links = 2
btl_tcp_if_include = ib0
[env PARTITION=cpu|login]
btl_tcp_links = 3
btl_tcp_if_exclude = docker0
)";

}  // namespace

TEST_CASE("one set serves unlike partitions, and its record replays anywhere") {
  const FakeMpi box;
  box.write("site.conf", site);
  const auto [variable, links] = GENERATE(table<std::string, std::string>(
      {{"", "1"}, {"PARTITION=gpu-a100", "2"}, {"PARTITION=login", "3"}, {"PARTITION=cpu2", "1"}}));
  CHECK(box.variable(variable + " AMCA_SETS=site amca --record r -n 1 app",
                     "OMPI_MCA_btl_tcp_links") == links);
  CHECK(box.variable("amca -am ./r -n 1 app", "OMPI_MCA_btl_tcp_links") == links);
}

TEST_CASE("explain says which sections applied, without the variable's value") {
  const FakeMpi box;
  box.write("site.conf", site);
  CHECK_THAT(box.run("PARTITION=gpu-secret amca explain -am site").err,
             has("site.conf:2: note: this section applies") &&
                 has("site.conf:5: note: this section is skipped") && !has("secret"));
  CHECK_THAT(box.run("amca explain -am site").err, has("'PARTITION' is not set"));
}

TEST_CASE("check takes each section by itself, whatever the caller's variables") {
  const FakeMpi box;
  box.write("site.conf", site + "[env CUDA=?*]\nexport A=$CUDA\n");
  CHECK_THAT(box.output("PARTITION=cpu amca check site 2>&1"), has("site.conf:9:10: note"));

  box.write("inner.conf", "[env B=1]\nbtl_tcp_lniks = 2\n");
  box.write("faulty.conf", "[env A=1]\nbtl_tcp_links = three\n[env A=2]\n-am inner\n");
  const Result result = box.run("amca check faulty");
  CHECK(result.status == 1);
  CHECK_THAT(result.err, has("faulty.conf:2: error: bad value") &&
                             has("inner.conf:2: warning: unknown parameter"));
}

TEST_CASE("check says when it cannot take every section") {
  const FakeMpi box;
  box.write("site.conf", site);
  CHECK_THAT(box.run("amca check <(cat site.conf)").err, has("save the set in a file"));
  CHECK_THAT(box.run("printf '[env A=%s]\\n-x B=1\\n' {1..300} >many; amca check many").err,
             has("more than 256"));
}
