#include "test/cluster/cluster.hpp"
#include "test/support/verify_report.hpp"

using namespace amca::test;
using nlohmann::json;

namespace {

// With a login script on the second host. It runs in that login's own mount namespace, so it can
// put other files in place of the system's.
class Hosts : public Cluster {
 public:
  explicit Hosts(const std::string& login = "") {
    write("login", login);
    write("agent",
          "#!/bin/sh\nwhile [ \"${1#-}\" != \"$1\" ]; do shift; done\nhost=$1; shift\n"
          "exec $CLUSTER/ssh h2 \"hostname $host; cd " +
              path("") + "; . ./login; $*\"");
    write("two", "plm = rsh\nplm_rsh_agent = " + path("agent") +
                     "\npml = ob1\nbtl = self,sm,tcp\nbtl_tcp_links = 2\nbtl_tcp_sndbuf = 64k\n");
  }

  [[nodiscard]] VerifyReport verify(const std::string& options, const std::string& line) const {
    return VerifyReport(run("amca verify --json -am two " + options + " $(which mpirun) " + line));
  }
};

json on_h2(const VerifyReport& report, const std::string& name) {
  json setting = report.setting(name);
  CHECK(setting["status"] == "differs");
  return setting["hosts"]["h2"];
}

std::string rules_on_h1(const Cluster& box) {
  box.output(R"(printf '1\n2\n1\n1\n1\n0 3 0 0\n' >$CLUSTER/local/rules)");
  return " --mca coll_tuned_use_dynamic_rules 1"
         " --mca coll_tuned_dynamic_rules_filename $CLUSTER/local/rules ";
}

}  // namespace

TEST_CASE("verify finds nothing in a sound job of two app contexts") {
  const VerifyReport report =
      Hosts().verify("", "--bind-to none -H h1:2 -n 2 a : -H h2 -n 1 --mca btl_tcp_rcvbuf 1m b");
  INFO(report.text);
  CHECK(report.status == 0);
  CHECK(report.links() == "h1 h1 sm memory - | h1 h2 tcp tcp eth0");
  CHECK(report.json["ranks"][2]["host"] == "h2");
  CHECK(report.setting("btl_tcp_sndbuf")["status"] == "applied");
  CHECK(report.setting("btl_tcp_rcvbuf")["status"] == "applied");
}

TEST_CASE("verify goes round a ring of five hosts") {
  const VerifyReport report = Hosts().verify("--mca plm_rsh_no_tree_spawn 1", "-H n1,n2,n3,n4,n5");
  INFO(report.text);
  CHECK(report.links() ==
        "n1 n2 tcp tcp eth0 | n2 n3 tcp tcp eth0 | n3 n4 tcp tcp eth0 | n4 n5 tcp tcp eth0 | "
        "n5 n1 tcp tcp eth0");
}

TEST_CASE("verify names each fault that is planted on the second host") {
  const Hosts box(
      "mount --bind etc $(cat sysconfdir)\n"
      "mount --bind other-libmpi $(cat libmpi)\n"
      "export HOME=$PWD/home UCX_TLS=tcp OMPI_MCA_opal_btl_tcp_sndbuf=32768\n"
      "mount -t tmpfs tmpfs /sys/class; port=/sys/class/infiniband/mlx5_0/ports/1; mkdir -p $port\n"
      "echo '4: ACTIVE' >$port/state; echo InfiniBand >$port/link_layer\n");
  box.output(
      "ompi_info --path sysconfdir | awk '{ print $2 }' >sysconfdir; cp -r $(cat sysconfdir) etc");
  box.output(
      "ldd $PROBE | awk '/libmpi[.]/ { print $3 }' >libmpi\n"
      "LC_ALL=C sed 's/Open MPI v%d.%d.%d/Open MPI v%d.%d.99/' $(cat libmpi) >other-libmpi");
  box.write("ranks", "rank 0=h1 slot=0\nrank 1=h2 slot=0\nrank 2=h2 slot=0\n");
  box.write("etc/openmpi-mca-params-override.conf", "btl_tcp_links = 1\n");
  box.write("home/.openmpi/mca-params.conf", "btl_tcp_rcvbuf = 1m\n");
  const VerifyReport report = box.verify(
      rules_on_h1(box), "-n 3 -H h1,h2:2 --rankfile ranks --bind-to core:overload-allowed");
  INFO(report.text);
  CHECK(report.status == 1);
  CHECK(on_h2(report, "btl_tcp_links")["value"] == "1");
  CHECK_THAT(report.text, has("two:5 asks for 2, but h2 has 1, from its override file"));
  CHECK(on_h2(report, "btl_tcp_sndbuf") == json{{"value", "32768"}, {"origin", "environment"}});
  CHECK(on_h2(report, "UCX_TLS")["value"] == "tcp");
  CHECK(on_h2(report, "coll_tuned_dynamic_rules_filename")["origin"] == "missing file");
  CHECK_THAT(report.text, has("InfiniBand port mlx5_0:1 is active on h2"));
  CHECK_THAT(report.text, has("ranks on h2 load Open MPI") && has(".99 from "));
  CHECK_THAT(report.text, has("on h2, ranks 1 and 2 share core"));
  if (box.is_v5()) {
    // Its mpirun sends the first host's user file, and tells the ranks to skip their own.
    CHECK(report.setting("btl_tcp_rcvbuf").is_null());
  } else {
    CHECK_THAT(report.text, has("h2 has 1048576, from its user file"));
  }
}

TEST_CASE("verify sees through UCX") {
  const Hosts box;
  if (box.run("ompi_info | grep -q 'pml: ucx'").status != 0) {
    CHECK_THAT(box.verify("--mca pml ucx", "-H h1,h2").text,
               has("has no pml component 'ucx'") && has("before MPI_Init returned"));
    return;
  }
  const VerifyReport report = box.verify(
      "--no-check --mca pml ucx --mca opal_common_ucx_tls any --mca opal_common_ucx_devices any",
      "--bind-to none -H h1:2,h2");
  INFO(report.text);
  CHECK(report.status == 1);
  CHECK(report.links() == "h1 h1 ucx memory - | h1 h2 ucx tcp eth0");
  CHECK(report.setting("btl_tcp_links")["status"] == "idle");
}

TEST_CASE("verify names the host that lacks the rank program") {
  const VerifyReport report =
      Hosts("mount -t tmpfs tmpfs " AMCA_BUILD_DIR "/libexec").verify("", "-H h1,h2");
  CHECK(report.status == 1);
  CHECK_THAT(report.text, has("on h2: amca-rank is missing"));
}

TEST_CASE("verify names the host that lacks the interface") {
  const Hosts box;
  box.output("ip address add 10.213.8.1/24 dev eth0");
  const VerifyReport report = box.verify("--mca btl_tcp_if_include 10.213.8.0/24", "-H h1,h2");
  box.output("ip address delete 10.213.8.1/24 dev eth0");
  CHECK(report.status == 1);
  CHECK_THAT(report.text, has("there is no interface 10.213.8.0/24 on h2"));
}

TEST_CASE("verify ends a job that hangs, and leaves nothing running") {
  const Hosts box("echo $$ >pid; exec sleep 100");
  const VerifyReport report = box.verify("--timeout 1", "-H h1,h2");
  CHECK(report.status == 1);
  CHECK_THAT(report.text, has("the job timed out before any rank reported"));
  CHECK(box.run("kill -0 $(cat pid)").status != 0);
}

TEST_CASE("verify works under srun, and finds a prolog's variable and a different rules file") {
  const Cluster box;
  box.write("prolog",
            "#!/bin/sh\n[ $SLURMD_NODENAME = h1 ] || echo export OMPI_MCA_btl_tcp_links=3");
  const std::string verify = "amca verify --json -am site ";
  const std::string line = " srun -N 2 --mpi=pmix --export=NONE -e kept ";
  const VerifyReport sound(box.run(verify + line + "./app"));
  INFO(sound.text);
  CHECK(sound.status == 0);
  CHECK(sound.links() == "h1 h2 tcp tcp eth0");
  CHECK(sound.setting("UCX_TLS")["status"] == "applied");
  CHECK_FALSE(box.exists("kept"));

  box.output("echo 0 >$CLUSTER/h2/local/rules");
  const VerifyReport spoilt(
      box.run(verify + rules_on_h1(box) + line + "--task-prolog $PWD/prolog"));
  box.output("rm $CLUSTER/h2/local/rules");
  INFO(spoilt.text);
  CHECK(on_h2(spoilt, "btl_tcp_links")["value"] == "3");
  CHECK(on_h2(spoilt, "coll_tuned_dynamic_rules_filename")["origin"] == "different file");
}
