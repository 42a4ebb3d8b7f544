#include "test/support/real_mpi.hpp"

using namespace amca::test;

namespace {

// The code blocks of one language in one of the docs, joined.
std::string blocks(const Sandbox& box, const std::string& page, const std::string& language) {
  std::string text =
      box.output("awk '/^```/ { on = $0 == \"```" + language + "\"; next } on' $SOURCE/" + page);
  REQUIRE_FALSE(text.empty());
  return text;
}

}  // namespace

TEST_CASE("the shell examples in the docs run") {
  const RealMpi box;
  box.write("app", "#!/bin/sh\nexec $PROBE");
  box.write("bench", "#!/bin/sh\necho latency 1.5");
  const std::string page = GENERATE("docs/manual.md", "docs/sites.md", "docs/ci.md",
                                    "docs/compare.md", "docs/records.md", "docs/verify.md");
  // CI runs the examples that build amca.
  box.write("examples", "cmake() { :; }; cpack() { :; }\n" + blocks(box, page, "sh"));
  CHECK_THAT(box.output("bash -e examples 2>&1"), !has("error:") && !has("warning:"));
}

TEST_CASE("the sets in the docs are clean") {
  const RealMpi box;
  box.write("set.conf", blocks(box, GENERATE("docs/sets.md", "docs/clusters.md"), "ini"));
  CHECK(box.run("amca check set.conf").status == 0);
}

TEST_CASE("the README's session gives the output that it shows") {
  const RealMpi box;
  const std::string session = blocks(box, "README.md", "console");
  const std::size_t output = session.find('\n', session.rfind("$ amca")) + 1;
  box.write("session", session.substr(0, output));
  CHECK(box.output("sed 's/^\\$ //' session | bash 2>&1") == session.substr(output));

  // The reader has mended the typo. Few sizes keep the tuning short.
  box.write("examples", blocks(box, "README.md", "bash"));
  CHECK_THAT(
      box.output(
          "sed -i s/sndbf/sndbuf/ site.conf; sed 's/amca tune/& --max-size 8/' examples | bash -e"),
      has("hold in every rank") && has("allreduce"));
}
