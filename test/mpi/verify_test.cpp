#include "test/support/real_mpi.hpp"
#include "test/support/verify_report.hpp"

using namespace amca::test;

TEST_CASE("settings of every type hold in a sound job, as Open MPI itself reads them") {
  const RealMpi box;
  box.write("site",
            "pml = ob1\nbtl = self,sm,tcp\nbtl_sm_eager_limit = 8k\nmpi_param_check = no\n"
            "coll_tuned_use_dynamic_rules = 1\ncoll_tuned_bcast_algorithm = 6\n"
            "io_ompio_bytes_per_agg = 0x100000\nmpi_show_mca_params_file = ~/a:b\n"
            "mpi_show_mca_params = enviro\n-x TEXT='a \"b\" <@&>'\n-x TOKEN\n-x PATH\n");
  const VerifyReport report(box.run("TOKEN=s3cret amca verify --json -am site"));
  INFO(report.text);
  CHECK(report.status == 0);
  REQUIRE(report.json["settings"].size() == 12);
  for (const auto& setting : report.json["settings"]) {
    CHECK(setting["status"] == "applied");
  }
  CHECK_THAT(report.links(), has(" sm memory -"));
  CHECK(report.json["hosts"][0]["pml"] == "ob1");
  CHECK_THAT(report.json["hosts"][0]["collectives"].dump(), has("\"tuned\","));
  CHECK_THAT(report.text, !has("s3cret"));
}

TEST_CASE("a private app file's variables reach the ranks, and no command line") {
  const RealMpi box;
  box.write("apps", "# two parts\n-n 1 -x A=s3cret ./a -n 5\n\n-n 1 -x B=2 ./b\n");
  const VerifyReport report(box.run(
      "chmod 600 apps; strace -qq -s 9999 -f -b execve -e trace=execve -o calls amca-verify "
      "--json --mca pml ob1 mpirun --oversubscribe --app apps"));
  INFO(report.text);
  CHECK(report.status == 0);
  CHECK(report.json["ranks"].size() == 2);
  CHECK_THAT(box.read("calls"), has("\"--app\"") && !has("s3cret"));
}

TEST_CASE("ranks that are bound to one core are a finding, and the user's program never runs") {
  const RealMpi box;
  box.write("ranks", "rank 0=localhost slot=0\nrank 1=localhost slot=0\n");
  const Result result = box.run(
      "amca verify --mca pml ob1 --mca btl self,sm mpirun -n 2 --tag-output --rankfile ranks "
      "--bind-to core:overload-allowed touch ran");
  INFO(result.err);
  CHECK(result.status == 1);
  CHECK_THAT(result.out, has("ranks 0 and 1 share core"));
  CHECK_FALSE(box.exists("ran"));
}
