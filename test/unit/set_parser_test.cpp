#include "paramsets/sets/set_parser.hpp"

#include <map>
#include <random>

#include "paramsets/sets/set_writer.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/catch.hpp"

using namespace amca;

namespace {

std::optional<std::string_view> find_variable(std::string_view name) {
  static const std::map<std::string_view, std::string_view> variables = {
      {"N", "4"}, {"EMPTY", ""}, {"ODD", "a b;'$N`x`"}};
  return variables.contains(name) ? std::optional(variables.at(name)) : std::nullopt;
}

ParsedSet parse(const std::string& text, const char* version = "4.1.4") {
  return parse_set(text, {Source::am_set, "a.conf"}, parse_version(version), {find_variable});
}

// Each setting as the variable that spells it, in brackets.
std::string settings_of(const std::string& text, const char* version = "4.1.4") {
  const ParsedSet parsed = parse(text, version);
  std::string result;
  for (const Diagnostic& diagnostic : parsed.diagnostics) {
    result += diagnostic.severity == Severity::note ? "" : "!" + diagnostic.message;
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
      Case{"a = '$HOME `x` \\'", "[OMPI_MCA_a=$HOME `x` \\]"},
      Case{"a=1 b=2;", "[OMPI_MCA_a=1 b=2;]"}, Case{"export = 5$", "[OMPI_MCA_export=5$]"},
      Case{"a = it's", "[OMPI_MCA_a=it's]"}, Case{"a = \"b\" \"c\"", "[OMPI_MCA_a=\"b\" \"c\"]"},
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

TEST_CASE("a line from a job script means what it means in a shell") {
  const auto [text, expected] = GENERATE(
      Case{"export A=$N B=${N}k C=\"$N $N\" D='$N' E=\\$N", "[A=4][B=4k][C=4 4][D=$N][E=$N]"},
      Case{"export A=${N:-1} B=${EMPTY:-1} C=${U:-1} D=$EMPTY", "[A=4][B=1][C=1][D=]"},
      Case{"export A=${U:-${V:-$N}} B=${N:-$U} C=${U:-\"a }\"}", "[A=4][B=4][C=a }]"},
      Case{"export A=$ODD", "[A=a b;'$N`x`]"},
      Case{R"(export A=a\ b"\"\n'"'\' B=5$ "C=$N")", R"([A=a b"\n'\][B=5$][C=4])"},
      Case{"export N=5 A=$N\nexport B=$N", "[N=5][A=4][B=5]"},
      Case{"setenv A $N\nsetenv OMPI_MCA_b \"c d\" # why\nsetenv E", "[A=4][OMPI_MCA_b=c d][E=]"},
      Case{"OMPI_MCA_a=1 PRTE_MCA_b=2", "[OMPI_MCA_a=1][PRTE_MCA_b=2]"},
      Case{"OMPI_MCA_a=1; export OMPI_MCA_a", "[OMPI_MCA_a=1]"},
      Case{"OMPI_MCA_a=1\nexport OMPI_MCA_a", "[OMPI_MCA_a=1]"},
      Case{"A=$N; B=2;export A B C", "[A=4][B=2][C]"},
      Case{"export A=1 \\\r\n  B=2,\\ \n3 \\\n\nc=4", "[A=1][B=2,3][OMPI_MCA_c=4]"},
      Case{"OMPI_MCA_a=1 \\\nOMPI_MCA_b=2 \\", "[OMPI_MCA_a=1][OMPI_MCA_b=2]"},
      Case{"export A = 1 // why\nexport B=2;# why", "[A=1][B=2]"},
      Case{"[ompi>=5]\nexport N=$U\n[all]\nexport A=$N", "[A=4]"});
  CAPTURE(text);
  CHECK(settings_of(text) == expected);
}

TEST_CASE("what only a shell could do is refused by name") {
  const auto [text, cause] = GENERATE(
      Case{"export A=$U", "'U' is not set"}, Case{"setenv A ${U}", "'U' is not set"},
      Case{"export A=$(nproc)", "runs no command"}, Case{"export A=\"`nproc`\"", "runs no command"},
      Case{"export A=${N:-$((1))}", "runs no command"}, Case{"OMPI_MCA_a=$(x)", "runs no command"},
      Case{"export A=${N%0}", "only $NAME"}, Case{"export A=$1", "only $NAME"},
      Case{"export A=${N:-1", "never closed"}, Case{"export A=it's", "never closed"},
      Case{"export A=1 && x", "'&' needs quotes"}, Case{"OMPI_MCA_a=1 mpirun", "needs quotes"},
      Case{"OMPI_MCA_a=A=1;B=2", "';' needs quotes"}, Case{"setenv A b c", "needs quotes"},
      Case{"setenv A=1", "without '='"}, Case{"a = 1 \\", "backslash"},
      Case{"--mca a \\\n1", "backslash"}, Case{"export A=~/x", "write $HOME"},
      Case{"export A=$N:~/x", "write $HOME"});
  CAPTURE(text);
  CHECK_THAT(settings_of(text), has(cause));
}

TEST_CASE("--warn gives a warning where its section applies") {
  const std::string text = "a = 1\n[ompi>=5]\n--warn 'not for 5' # why\n";
  CHECK(settings_of(text) == "[OMPI_MCA_a=1]");
  CHECK(settings_of(text, "5.0.3") == "!not for 5[OMPI_MCA_a=1]");
  CHECK_THAT(settings_of("--warn"), has("needs a message"));
}

TEST_CASE("a variable in any other line stays as it is, with a warning") {
  const std::string text = GENERATE("a = $N", "a = \"${N}\"", "--mca a $N", "OMPI_MCA_a=$N");
  CHECK_THAT(settings_of(text), has("'N' is not expanded") && has("[OMPI_MCA_a=$"));
}

TEST_CASE("variables cannot expand past the limits") {
  std::string wide = "export A=" + std::string(100'000, 'a') + "\nexport B=";
  std::string deep = "export A=";
  for (int i = 0; i < 1000; ++i) {
    wide += "$A";
    deep += "${U:-";
  }
  CHECK_THAT(parse(wide).diagnostics.at(0).message, has("expand to over"));
  CHECK_THAT(settings_of(deep), has("nested defaults"));
}

TEST_CASE("a value from the caller's environment is private") {
  std::string flags;
  for (const Setting& s : parse("export A=$N B=${U:-1}\nexport C=x$A D=$B").directives.settings) {
    flags += s.origin.is_private ? "y" : "n";
  }
  CHECK(flags == "ynyn");
}

TEST_CASE("a check excuses only the variables of a batch job") {
  const ParsedSet parsed = parse_set("export A=$SLURM_NTASKS\nexport B=$A C=$U D=1",
                                     {Source::am_set, "a"}, {}, {find_variable, true});
  REQUIRE(parsed.diagnostics.size() == 2);
  CHECK(parsed.diagnostics[0].severity == Severity::note);
  CHECK(parsed.diagnostics[1].severity == Severity::error);
  CHECK(parsed.directives.settings.size() == 1);
}

TEST_CASE("the first release's records stay literal, without a warning") {
  CHECK(settings_of("# command: mpirun a\n# launcher: mpirun, Open MPI 4.1.4\n\n"
                    "a = $N \\\n-x B=${N}\\\nPRTE_MCA_c=#\"' d") ==
        "[OMPI_MCA_a=$N \\][B=${N}\\][PRTE_MCA_c=#\"' d]");
}

TEST_CASE("nothing is expanded or removed in Open MPI's own files") {
  const auto settings =
      parse_set("export A=$N\nb -= c\nd = $N \\", {Source::ompi_file, "a"}, {}, {find_variable})
          .directives.settings;
  REQUIRE(settings.size() == 1);
  CHECK(settings[0].value == "$N \\");
}

TEST_CASE("a removal reads back as it is written") {
  const std::string text = GENERATE("coll -= a,b", "coll-=a,b", "coll -='a,b' # why");
  CHECK(set_line(parse(text).directives.settings.at(0)) == "coll -= a,b");
  CHECK_THAT(settings_of("coll -= ^a"), has("without a '^'"));
  CHECK_THAT(settings_of("coll -="), has("needs the components"));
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

TEST_CASE("a section applies where all its conditions hold") {
  const auto [heading, applies] =
      GENERATE(table<std::string, bool>({{"[env N=4]", true},
                                         {"[ ENV N == 4 ] # why", true},
                                         {"[env N=44]", false},
                                         {"[env N=1|[3-5]]", true},
                                         {"[env N=?*]", true},
                                         {"[env N!=4|5]", false},
                                         {"[env U=*]", false},
                                         {"[env U!=*]", true},
                                         {"[env U=]", false},
                                         {"[env EMPTY=]", true},
                                         {"[env EMPTY=?*]", false},
                                         {"[env ODD=\"a b*|],\"]", true},
                                         {"[env N=4, ompi<5]", true},
                                         {"[ompi>=5, env N=4]", false},
                                         {"[env N=4, env U=*]", false},
                                         {"[ompi>=4.1, ompi<5]", true}}));
  CAPTURE(heading);
  CHECK(settings_of(heading + "\n-x A\n[all]\n-x B") == (applies ? "[A][B]" : "[B]"));
}

TEST_CASE("each heading ends the section before it") {
  CHECK(settings_of("[ompi>=5]\n-x A\n[env N=4]\n-x B\n[env N=5]\n-x C\n[ompi<5]\n-x D") ==
        "[B][D]");
  CHECK_THAT(settings_of("[ompi>=5]\n[env N=4]\n-x A"), has("write them as one"));
}

TEST_CASE("a heading that cannot be read is an error that names the cause") {
  const auto [text, cause] =
      GENERATE(Case{"[env N]", "expected NAME=PATTERN"}, Case{"[env $N=4]", "no '$'"},
               Case{"[env N=4,5]", "write a|b"}, Case{"[env N=4 ompi<5]", "a ',' between"},
               Case{"[env N='4]", "never closed"}, Case{"[env N=[4]", "unknown section"},
               Case{"[env N=\u201C4\u201D]", "typographic quote"}, Case{"[]", "unknown section"},
               Case{"[env N=" + std::string(2000, '*') + "]", "over 1024 bytes"});
  CAPTURE(text);
  CHECK_THAT(settings_of(text), has(cause));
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
      setting.value += pick(
          {" ", "#", "\"", "'", "=", "\\", "$(x)", "$N", "' ", "\" ", "/*", "-x", "\xC3\xA9", "1"});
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
