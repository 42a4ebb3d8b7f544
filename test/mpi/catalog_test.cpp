#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "launcher/command_line/mpirun_options.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/real_mpi.hpp"

using namespace amca::test;
using nlohmann::json;

namespace {

// Checks a set that gives each name an empty value, and gives the warnings about names by line.
std::map<std::size_t, json> complaints_about(const RealMpi& box,
                                             const std::vector<std::string>& names) {
  box.write("names", amca::join(names, "=\n") + "=\n");
  std::map<std::size_t, json> complaints;
  const json report = json::parse(box.run("amca check --json ./names").out);
  for (const json& diagnostic : report["diagnostics"]) {
    const std::string message = diagnostic["message"];
    if (message.starts_with("unknown parameter") || message.starts_with("no effect in")) {
      complaints[diagnostic["line"].get<std::size_t>() - 1] = diagnostic;
    }
  }
  return complaints;
}

// These would be taken as directions to amca, and not checked.
bool is_directive(const std::string& name) {
  return name.starts_with("mca_base_") && name.ends_with("_prefix");
}

std::string with_typo(std::string name, std::mt19937& random) {
  const std::size_t at = random() % (name.size() - 1);
  const auto letter = static_cast<char>('a' + random() % 26);
  switch (random() % 4) {
    case 0:
      return name.erase(at, 1);
    case 1:
      return name.insert(at, 1, letter);
    case 2:
      std::swap(name[at], name[at + 1]);
      return name;
    default:
      return name.replace(at, 1, 1, letter);
  }
}

}  // namespace

TEST_CASE("no name that a real rank has draws a false alarm") {
  const RealMpi box;
  // UCX writes its warnings to the standard output.
  std::vector<std::string> names = sorted_lines(box.output(
      "UCX_LOG_LEVEL=error OMPI_MCA_mca_base_param_files=/dev/null mpirun -n 1 $PROBE @names"));
  std::erase_if(names, is_directive);
  REQUIRE(names.size() > 500);
  // The one typo shows that the names were checked.
  names.emplace_back("btl_tcp_lnks");
  std::map<std::size_t, json> complaints = complaints_about(box, names);
  CHECK(complaints.erase(names.size() - 1) == 1);
  CHECK(json(complaints) == json::array());
}

TEST_CASE("no parameter's own default is called a bad value") {
  const RealMpi box;
  std::string set;
  for (const json& parameter : json::parse(box.output("amca params --json --level 9"))) {
    if (parameter["type"] != "string") {
      set += "--" +
             std::string(parameter["project"] == "ompi" ? "o"
                                                        : parameter["project"].get<std::string>()) +
             "mca " + parameter["name"].get<std::string>() + " '" +
             parameter["default"].get<std::string>() + "'\n";
    }
  }
  REQUIRE(sorted_lines(set).size() > 400);
  // The one bad value shows that the values were checked.
  box.write("defaults", set + "btl_tcp_links = three\n");
  CHECK(box.output("amca check --json ./defaults | grep -o \"bad value '[^']*' for '[^']*'\"") ==
        "bad value 'three' for 'btl_tcp_links'\n");
}

TEST_CASE("97% of one-letter typos are caught, and 90% get the right suggestion") {
  const RealMpi box;
  std::set<std::string> real;
  for (const json& parameter : json::parse(box.output("amca params --json --level 9"))) {
    real.insert(parameter["name"].get<std::string>());
  }
  std::mt19937 random(GENERATE(1U, 2U));
  std::vector<std::string> typos;
  std::vector<std::string> meant;
  for (const std::string& name : real) {
    if (const std::string typo = with_typo(name, random); !real.contains(typo)) {
      typos.push_back(typo);
      meant.push_back(name);
    }
  }
  const std::map<std::size_t, json> complaints = complaints_about(box, typos);
  const auto right = std::ranges::count_if(
      complaints, [&](const auto& c) { return c.second["suggestion"] == meant[c.first]; });
  WARN(typos.size() << " typos, " << complaints.size() << " caught, " << right
                    << " with the right suggestion");
  CHECK(complaints.size() * 100 >= typos.size() * 97);
  CHECK(static_cast<std::size_t>(right) * 100 >= typos.size() * 90);
}

TEST_CASE("the human-readable output says what the parsable says") {
  const RealMpi box;
  const auto read = [&](const std::string& command, const std::string& form) {
    json document = json::parse(
        box.output("ompi_info --all " + form + " | amca " + command + " --json --from -"));
    for (json& item : document.is_array() ? document : document["projects"]) {
      if (item["name"] == "mpi_ft_verbose" || item["name"] == "coll_ftagree_agreement") {
        item.erase("default");  // Open MPI 5.0 leaves them uninitialised
      }
      item.erase("help");  // wrapping changes its blanks
      if (item.contains("type") && item["type"] == "bool") {
        item.erase("choices");
      }
    }
    return document;
  };
  for (const char* command : {"info", "params --level 9"}) {
    const json parsable = read(command, "--parsable");
    REQUIRE_THAT(parsable.dump(), has("\"btl"));
    CHECK(json::diff(read(command, ""), parsable) == json::array());
  }
}

TEST_CASE("the catalog is this installation's, whatever the caller has set") {
  const RealMpi box;
  box.write("../home/.openmpi/mca-params.conf", "btl = self\n");
  CHECK_THAT(box.output("AMCA_CACHE_DIR=new OMPI_MCA_btl_tcp_links=7 amca params btl_tcp_links"),
             has("btl_tcp_links = 1 "));
  const json projects = json::parse(box.output("amca info --json"))["projects"];
  CHECK_THAT(box.output("mpirun --version"), has(projects[0]["version"]));
  CHECK((projects.size() > 1 && projects[1]["name"] == "prte") == box.is_v5());
}

// Open MPI 5's mpirun has no help of its own. It shares its options with prterun, whose help is a
// table with rows such as | "--timeout <seconds>" | and long names wrapped at a dash.
TEST_CASE("the table of mpirun's options agrees with the launcher's own help") {
  const RealMpi box;
  const std::string v4 =
      R"(mpirun --help all | grep -oP '^ {0,3}\K-[-\w|]+( <arg\d>)*' | tr '|' ' ')";
  const std::string v5 =
      R"(prterun --help | sed 's/" | "/" or "/' | grep -oP '^\| \K[^|]*' | tr -s ' \n' ' ' | grep -oP '"-[^"]*"( or "-[^"]*")*' |
                            sed 's/- /-/g; s/" or "/ /g; s/"//g; s/>=<//; s/help <[^>]*>/help/; s/<[^>]*>/<>/g')";
  const std::vector<std::string> lines = sorted_lines(box.output(box.is_v5() ? v5 : v4));
  REQUIRE(lines.size() > 50);
  for (const std::string& line : lines) {
    const auto arity = static_cast<std::size_t>(std::ranges::count(line, '<'));
    for (std::string_view word :
         amca::split(std::string_view(line).substr(0, line.find('<')), " ")) {
      word.remove_prefix(word.find_first_not_of('-'));
      const auto option =
          find_mpirun_option(word, box.is_v5() ? amca::Release{{5}, {3}} : amca::Release{{4}});
      CAPTURE(line);
      CHECK(option.value_or(amca::KnownOption{"", 99}).arity == arity);
    }
  }
}
