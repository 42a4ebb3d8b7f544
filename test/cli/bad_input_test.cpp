#include "test/support/fake_mpi.hpp"

using namespace amca::test;

namespace {

using Case = std::pair<std::string, std::string>;

// The sanitizers reserve far more address space than any cap allows.
constexpr const char* memory_cap = AMCA_SANITIZED != 0 ? "" : "ulimit -v 262144; ";

}  // namespace

TEST_CASE("a set that cannot be read is refused with the cause") {
  const auto [making, cause] = GENERATE(
      Case{"cp /bin/true s", "binary"}, Case{"mkdir s", "folder"},
      Case{"ln -s /dev/zero s", "binary"}, Case{"printf '\\xff\\xfea\\0=\\0' >s", "UTF-16"},
      Case{"printf 'a=1\\n /* b' >s", "s:2:2: error: this /* comment"},
      Case{"echo '-am t' >s; echo '-am s' >t", "include cycle: ./s -> ./t -> ./s"},
      Case{"ln -s s s", "symbolic links"},
      Case{"yes '# a comment that is not short at all' | head -c 9000000 >s", "limit of 8 MiB"},
      Case{"mkfifo s; yes a=1 >s &", "limit of 8 MiB"},
      Case{"yes a=1 | head -c 8000000 >s", "more than 250000 lines"},
      Case{"yes a=1 | head -n 200000 >s", "more than 100000 settings"},
      Case{"yes -- '-x A' | head -c 8000000 | tr '\\n' ' ' >s", "more than 100000 settings"},
      Case{"{ echo -n mca_base_env_list=; yes 'A;' | head -c 8000000 | tr -d '\\n'; } >s",
           "limit of 100000 settings"},
      Case{"echo '-am i1' >s; for i in $(seq 70); do echo \"-am i$((i + 1))\" >i$i; done",
           "limit of 64 nested"},
      Case{"seq 5000 | sed 's/^/-am m/' >s", "limit of 4096 sets"},
      Case{"printf 'mca_base_verbose=%0140000d' 0 >s", "kernel's limit of 131071"},
      Case{"{ echo -n btl=; seq 300000 | tr '\\n' ,; } >s", "kernel's limit of 131071"},
      Case{"{ echo -n btl=; seq 20000 | tr '\\n' ,; } >s", "unknown btl component '1'"},
      Case{"printf 'mca_base_verbose=%0131060d' 0 >s", "kernel's limit of 131071"},
      Case{"ulimit -s 8192; for i in $(seq 30); do printf -- '-x A%d=%0100000d\\n' $i 0; done >s",
           "kernel's limit of 2097152"});
  CHECK_THAT(FakeMpi().refusal(making + "\n" + memory_cap + "amca -am ./s -n 1 app"), has(cause));
}

TEST_CASE("an unreadable set is an error, and no reason to take another of its name") {
  const FakeMpi box;
  box.write("../etc/amca-param-sets/site", "btl_tcp_links = 1");
  box.write("site", "btl_tcp_links = 2");
  // Root reads any file, unless it gives up that power.
  CHECK_THAT(
      box.refusal("chmod 0 ../etc/amca-param-sets/site\n"
                  "[ $UID = 0 ] && drop='setpriv --bounding-set -dac_override,-dac_read_search'\n"
                  "$drop amca -am site -n 1 app"),
      has("Permission denied"));
}

TEST_CASE("no more than a screenful of messages is printed, errors first") {
  const FakeMpi box;
  const std::string err = box.refusal(
      "{ seq 9999 | sed 's/.*/typo_&=1/'; echo btl_tcp_links=x; } >s; amca -am s -n 1 app");
  CHECK(sorted_lines(err).size() == 51);
  CHECK_THAT(err, has("s:10000: error") && has("9950 more"));
}

TEST_CASE("unusual surroundings change nothing") {
  FakeMpi box;
  box.write("../etc/amca-param-sets/site", "btl_tcp_links = 2\ntypo = 1");
  box.variables["SITE"] = box.path("../etc/amca-param-sets/site");
  const std::string launch = GENERATE(
      "amca -am <(cat $SITE) -n 1 app", "cat $SITE | amca -am /dev/stdin -n 1 app",
      "mkdir 'a b:c\xC3\xA9'; cd a*; cp $SITE mine.conf; amca -am mine -n 1 app",
      "mkdir a:b; cd a:b; cp $SITE mine; amca -am $PWD/mine -n 1 app",
      "mkdir d; cd d; rmdir ../d; amca -am site -n 1 app", "env -u HOME amca -am site -n 1 app",
      "amca -am site -n 1 app 2>&-", "amca -am site -n 1 app 2>&- <&-",
      "amca -am site -n 1 app 2>/dev/full", "exec 3> >(true); wait $!; amca -am site -n 1 app 2>&3",
      "for i in $(seq 40); do echo \"-am d$((i + 1)) -am d$((i + 1)).conf\" >d$i.conf; done; cp "
      "$SITE d41.conf; amca -am d1 -n 1 app");
  CHECK(box.variable(launch, "OMPI_MCA_btl_tcp_links") == "2");
}

TEST_CASE("output may be cut short by its reader, but a full disk is an error") {
  const FakeMpi box;
  const Result result =
      box.run("seq 5000 | sed 's/.*/-x A&=1/' >s; amca explain -am s | head -n 1");
  CHECK_THAT(result.out, has("VALUE"));
  CHECK(result.err.empty());
  CHECK_THAT(box.refusal("amca params >/dev/full"), has("No space left"));
}

TEST_CASE("control characters in a file never reach the terminal") {
  const FakeMpi box;
  box.write("s.conf", "# \033[2J\nbtl_tcp_links = \033[2J");
  CHECK_THAT(box.run("amca check s 2>&1; amca list; amca explain -am s 2>&1").out,
             has("\\x1b[2J") && !has("\033"));
}

TEST_CASE("a set is read to its last byte, whatever its size, from a file or a pipe") {
  const FakeMpi box;
  const std::size_t size = GENERATE(20U, 4095U, 4096U, 4097U, 8192U, 70000U);
  const std::string last = "\nbtl_tcp_links = 12";
  box.write("big.conf", std::string(size - last.size(), '#') + last);
  CHECK(box.variable("amca -am big -n 1 app", "OMPI_MCA_btl_tcp_links") == "12");
  CHECK(box.variable("amca -am <(cat big.conf) -n 1 app", "OMPI_MCA_btl_tcp_links") == "12");
}
