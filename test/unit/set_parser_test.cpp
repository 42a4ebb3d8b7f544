#include "paramsets/set_parser.hpp"

#include <random>

#include "paramsets/set_writer.hpp"
#include "paramsets/text.hpp"
#include "test/support/catch.hpp"

using namespace amca;

namespace {

ParsedSet parse(const std::string& text, const char* version = "4.1.4") {
  return parse_set(text, {Source::am_set, "a.conf"}, parse_version(version));
}

// Each setting as the variable that spells it, in brackets.
std::string settings_of(const std::string& text, const char* version = "4.1.4") {
  const ParsedSet parsed = parse(text, version);
  std::string result;
  for (const Diagnostic& diagnostic : parsed.diagnostics) {
    result += "!" + diagnostic.message;
  }
  for (const Setting& s : parsed.directives.settings) {
    result += "[" + written_variable(s) + (s.kind == Kind::forwarded ? "" : "=" + s.value) + "]";
  }
  return result;
}

using Case = std::pair<std::string, std::string>;

}  // namespace

TEST_CASE("a parameter means the same however it is typed or saved") {
  const std::string text = GENERATE(
      "btl=self,sm\n", "btl = self,sm", "  btl\t=\tself,sm \t\r\n",
      "\xEF\xBB\xBF"
      "btl=self,sm\r",
      "btl = \"self,sm\"", "btl = 'self,sm'  # why", "btl = self,sm # why", "btl = self,sm // why",
      "btl = 'self,sm' /* why */", "export OMPI_MCA_btl=self,sm;",
      "btl\xC2\xA0=\xC2\xA0self,sm\xC2\xA0", "--mca btl self,sm", "-mca btl 'self,sm' # why",
      "--mca btl self,sm \\", "OMPI_MCA_btl=self,sm", "export OMPI_MCA_btl=\"self,sm\"",
      "-x OMPI_MCA_btl=self,sm", "// a\n/* b\n c */ btl=self,sm\n# d");
  CAPTURE(text);
  CHECK(settings_of(text) == "[OMPI_MCA_btl=self,sm]");
}

TEST_CASE("values are taken literally") {
  const auto [text, expected] = GENERATE(
      Case{"a =", "[OMPI_MCA_a=]"}, Case{"a = # none", "[OMPI_MCA_a=]"},
      Case{"a=b#c", "[OMPI_MCA_a=b#c]"}, Case{"a = \"b # c\"", "[OMPI_MCA_a=b # c]"},
      Case{"a = $HOME `x` \\", "[OMPI_MCA_a=$HOME `x` \\]"}, Case{"a = it's", "[OMPI_MCA_a=it's]"},
      Case{"a = \"b\" \"c\"", "[OMPI_MCA_a=\"b\" \"c\"]"},
      Case{"a = file:///x //y /*.z", "[OMPI_MCA_a=file:///x //y /*.z]"},
      Case{"export A='1;'; export B=2;", "[A=1;][B=2]"}, Case{"-x A=1;", "[A=1;]"},
      Case{"--mca a -1", "[OMPI_MCA_a=-1]"},
      Case{"--mca a \"b c\" --mca d \"e f\"", "[OMPI_MCA_a=b c][OMPI_MCA_d=e f]"},
      Case{"-x A=1 --x B -x C = 3 -x D=\"4 5\" -x \"E=6 7\" -x F= -x G",
           "[A=1][B][C=3][D=4 5][E=6 7][F=][G]"},
      Case{"export A=1 PRTE_MCA_b=2", "[A=1][PRTE_MCA_b=2]"},
      Case{"--pmixmca a 1", "[PMIX_MCA_a=1]"});
  CHECK(settings_of(text) == expected);
}

TEST_CASE("each value keeps its file and line") {
  const ParsedSet parsed = parse("# one\r\n\r\na=1\r\n/* x\r\n*/\r\n-am b -x C");
  CHECK(describe(parsed.directives.settings.at(0).origin) == "a.conf:3");
  CHECK(describe(parsed.directives.settings.at(1).origin) == "a.conf:6");
  CHECK(parsed.directives.sets.at(0).names == "b");
}

TEST_CASE("a line that cannot be read is an error that names the cause") {
  const auto [text, cause] = GENERATE(
      Case{"btl self", "expected '='"}, Case{"= 1", "expected NAME = VALUE"},
      Case{"a = \"b", "never closed"}, Case{"--mca a 'b", "never closed"},
      Case{"/* a\nb=1", "never closed"}, Case{"--mca a", "needs a name and a value"},
      Case{"--mca a --mca b 1", "needs a name and a value"}, Case{"-x # A", "needs NAME"},
      Case{"-am", "needs the name"}, Case{"--map-by node", "unknown option"},
      Case{"[ompi~5]", "unknown section"}, Case{"[ompi>=5", "unknown section"},
      Case{"a = \u201Cb\u201D", "typographic quote"}, Case{"\u2013mca a b", "typographic dash"},
      Case{"export A=b c", "needs quotes"}, Case{"--mca a;b 1", "not a valid parameter name"});
  CAPTURE(text);
  CHECK_THAT(settings_of(text), has(cause));
}

TEST_CASE("all bad lines are reported at once, with line and column") {
  const Diagnostics diagnostics = parse("a=1\n  b c\nd = 'e\n[ompi>=5]\nf").diagnostics;
  REQUIRE(diagnostics.size() == 3);
  CHECK(std::pair(diagnostics[0].origin.value_or(Origin()).line, diagnostics[0].column) ==
        std::pair(2, 5));
  CHECK(std::pair(diagnostics[1].origin.value_or(Origin()).line, diagnostics[1].column) ==
        std::pair(3, 5));
  CHECK(diagnostics[2].origin.value_or(Origin()).line == 5);
}

TEST_CASE("a section applies to the versions that it names") {
  const std::string text =
      "[ompi>=5]\n-x A\n[ompi<5]\n-x B\n[ OMPI = 4.1 ] # c\n-x C\n[ompi>4]\n-x D\n[all]\n-x E";
  CHECK(settings_of(text, "4.1.4") == "[B][C][E]");
  CHECK(settings_of(text, "4.0.7") == "[B][E]");
  CHECK(settings_of(text, "5.0.0rc1") == "[A][D][E]");
  CHECK(settings_of(text, "10.1") == "[A][D][E]");
  CHECK_THAT(settings_of(text, ""), has("version of Open MPI is not known"));
}

TEST_CASE("the description is the first comment with words") {
  CHECK(set_description("#\n# -----\r\n# Fast jobs \r\n# more") == "Fast jobs");
  CHECK(set_description("/* Fast jobs */\na=1") == "Fast jobs");
  CHECK(set_description("a=1 # no").empty());
}

TEST_CASE("random settings read back as written, whatever surrounds them") {
  std::mt19937 random(GENERATE(range(1U, 201U)));
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  const std::string ending = pick({"\n", "\r\n", "\r"});
  std::string text = pick({"", "\xEF\xBB\xBF"});
  std::string expected;
  for (int i = 0; i < 20; ++i) {
    Setting setting{random() % 2 == 0 ? Kind::parameter : Kind::variable,
                    std::nullopt,
                    pick({"a", "b_c", "D"}),
                    "",
                    {}};
    for (auto length = random() % 4; length > 0; --length) {
      setting.value += pick({" ", "#", "\"", "'", "=", "\\", "$(x)", "/*", "-x", "\xC3\xA9", "1"});
    }
    const std::string line = set_line(setting).value_or("no spelling for " + setting.value);
    text.append(pick({"", " ", "\t", "/* a */ ", "# b" + ending}))
        .append(line)
        .append(pick({"", "  "}))
        .append(ending);
    expected += "[" + written_variable(setting) + "=" + setting.value + "]";
  }
  CAPTURE(text);
  CHECK(settings_of(text) == expected);
}
