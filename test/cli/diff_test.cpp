#include "paramsets/text/text.hpp"
#include "test/support/fake_mpi.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca::test;

namespace {

// Each change as "project name a b". Requires the exit status that goes with them.
std::string changes(const Sandbox& box, const std::string& operands) {
  const Result result = box.run("amca diff --json " + operands);
  INFO(result.err);
  const nlohmann::json report = nlohmann::json::parse(result.out);
  std::vector<std::string> lines;
  for (const auto& change : report.at("changes")) {
    lines.push_back(change.at("project").get<std::string>() + " " +
                    change.at("name").get<std::string>() + " " + change.at("a").dump() + " " +
                    change.at("b").dump());
  }
  REQUIRE(result.status == (lines.empty() ? 0 : 1));
  return lines.empty() ? "the same" : amca::join(lines, "; ");
}

}  // namespace

TEST_CASE("sets that mean the same do not differ") {
  const auto [a, b] = GENERATE(table<std::string, std::string>(
      {{"btl_vader_eager_limit = 8k", "btl_sm_eager_limit = 8192"},
       {"btl = self,vader", "btl = sm, self"},
       {"opal_leave_pinned = 1", "mpi_leave_pinned = true"},
       {"coll_tuned_bcast_algorithm = 3", "--mca coll_tuned_bcast_algorithm pipeline"},
       {"btl_uct_eager_limit = 1m", "btl_uct_eager_limit = 1024k"},
       {"rmaps_base_mapping_policy = socket\nrmaps_base_oversubscribe = 1",
        "PRTE_MCA_rmaps_default_mapping_policy=PACKAGE:oversubscribe"},
       {"-x A=1\n-x A=2", "export A=2"}}));
  const FakeMpi box(GENERATE(4, 5));
  box.write("a", a);
  box.write("b", b);
  CAPTURE(a);
  CHECK(changes(box, "a b") == "the same");
}

TEST_CASE("diff lists what changed, came and went, whatever the caller has set") {
  const FakeMpi box(5);
  box.write("base", "btl = ^tcp\nbtl_vader_eager_limit = 8k");
  box.write("a", "-am base\n-x UCX_TLS=rc");
  box.write("../etc/amca-param-sets/b.conf", "btl = tcp\nbtl_sm_eager_limit = 16k\n-x TOKEN");
  const std::string expected = R"(env TOKEN null "$TOKEN"; env UCX_TLS "rc" null; )"
                               R"(ompi btl "^tcp" "tcp"; ompi btl_sm_eager_limit "8k" "16k")";
  CHECK(changes(box, "a b") == expected);
  CHECK(changes(box, "<(cat base; echo; echo -x UCX_TLS=rc) b") == expected);
  CHECK(changes(box, "--launcher missing a b") == expected);
  CHECK_THAT(changes(box, "--level 2 a b"), has("ompi btl ") && !has("eager"));
  CHECK_THAT(box.run("OMPI_MCA_btl=self amca diff a b").out,
             has("Level 4 (tuner-basic)\n  btl_sm_eager_limit  8k  ->  16k\n") && !has("self"));
}

TEST_CASE("a component that this build lacks still makes a difference") {
  CHECK(changes(FakeMpi(5), "<(echo btl=self,openib,uct) <(echo btl=self)") ==
        R"(ompi btl "self,openib,uct" "self")");
}

TEST_CASE("two records show what differed between their runs") {
  const FakeMpi box;
  box.output("UCX_TLS=rc amca --record a --mca btl_tcp_links 1 mpirun -H h1 --bind-to core app");
  box.write("../mpi/etc/openmpi-mca-params.conf", "btl_tcp_sndbuf = 1k\n");
  box.output("amca --record b mpirun -H h2 --bind-to none app");
  CHECK(changes(box, "a b") == R"(env UCX_TLS "rc" null; ompi btl_tcp_sndbuf null "1k"; )"
                               R"(ompi hwloc_base_binding_policy "core" "none")");
  CHECK_THAT(box.run("amca diff a b").out,
             has("hosts: h1") && has("hosts: h2") && !has("directory"));
}

TEST_CASE("two installations differ in defaults and components, priorities first") {
  const FakeMpi box(4);
  const std::string priority = "mca:coll:han:param:coll_han_priority:";
  const std::string facts = priority + "level:9\n" + priority + "type:int\n" + priority + "value:";
  box.write("v4.txt", made_up_ompi_info(4) + facts + "0\n");
  box.write("v5.txt",
            made_up_ompi_info(5) + facts + "35\n" + "mca:coll:han:version:\"component:5.0.0\"\n");
  CHECK(changes(box, "v4.txt v5.txt") ==
        R"(ompi coll_han_priority "0" "35"; ompi coll/han null "5.0.0")");
  CHECK(changes(box, "v5.txt v4.txt") ==
        R"(ompi coll_han_priority "35" "0"; ompi coll/han "5.0.0" null)");
  CHECK(changes(box, "mpirun <(ompi_info)") == "the same");

  box.write("../mpi/etc/openmpi-mca-params.conf", "btl_vader_eager_limit = 8k\n");
  CHECK_THAT(changes(box, "../mpi v5.txt"), has(R"(ompi btl_sm_eager_limit "8k" "4096")"));
  box.write("site", "btl_tcp_links = 1\nbtl_tcp_sndbuf = 2");
  CHECK(changes(box, "mpirun site") == R"(ompi btl_tcp_sndbuf "0" "2")");
}

TEST_CASE("diff refuses what it cannot compare, and runs no program but a launcher") {
  const auto [operands, cause] =
      GENERATE(table<std::string, std::string>({{"tcp", "two things"},
                                                {"tcp tcpp", "tcpp"},
                                                {"tcp notes", "is not a set"},
                                                {"tcp ./mpirun_job", "mpirun_job"},
                                                {"tcp summary", "lists no parameters"}}));
  const FakeMpi box;
  box.write("notes", "these are no settings");
  box.write("mpirun_job", "#!/bin/sh\ntouch ran");
  box.write("summary", "ompi:version:full:4.1.4\n");
  CHECK_THAT(box.refusal("amca diff " + operands), has(cause));
  CHECK_FALSE(box.exists("ran"));
}
