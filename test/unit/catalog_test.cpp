#include "paramsets/catalog/catalog.hpp"

#include <algorithm>
#include <random>

#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/catalog/levels.hpp"
#include "paramsets/text/hash.hpp"
#include "paramsets/text/text.hpp"
#include "test/support/catch.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca;

namespace {

Parameter found(const Parameter* parameter) {
  return parameter != nullptr ? *parameter : Parameter();
}

}  // namespace

TEST_CASE("wrapped lines are joined, also where a paste has lost the indentation") {
  const std::string original = test::made_up_prte_info();
  std::vector<std::string_view> lines = split_lines(original);
  if (GENERATE(false, true)) {
    std::ranges::transform(lines, lines.begin(), trim);
  }
  const Inventory inventory = parse_info("$ prte_info --all\r\n" + join(lines, "\r\n"));
  REQUIRE(inventory.projects.size() == 1);
  CHECK(inventory.projects[0].project == Project::prte);
  CHECK(inventory.projects[0].version == "3.0.5");
  CHECK(inventory.projects[0].components ==
        std::vector<Component>{{"plm", "ssh", "2.1.0", "2.0.0", "3.0.5"}});

  const Catalog catalog(inventory);
  const Parameter agent = found(catalog.find(Project::prte, "plm_ssh_agent"));
  CHECK(agent.default_value == "ssh : rsh");
  CHECK(std::ranges::count(test::parameters_of(catalog),
                           "The command that starts daemons (usually: ssh)",
                           &Parameter::help) == 1);
  CHECK_FALSE(agent.level);
  CHECK(found(catalog.find(Project::prte, "mapby")).synonyms ==
        std::vector<std::string>{"map_by", "rmaps_default_mapping_policy"});
}

TEST_CASE("a parsable value may hold colons, and a synonym may be all that names a parameter") {
  const Catalog catalog(
      parse_info("ompi:version:full:4.1.4\n"
                 "mca:a:b:param:a_b:value:\"x:y\"\n"
                 "mca:a:b:param:a_b:synonym_of:name:unlisted\n"));
  const Parameter original = found(catalog.find(std::nullopt, "unlisted"));
  CHECK(original.default_value == "x:y");
  CHECK(original.synonyms == std::vector<std::string>{"a_b"});
}

TEST_CASE("the name of a choice may have blanks") {
  const Catalog catalog(parse_info(
      "Open MPI: 6.0.0\n"
      "MCA fs ufs: parameter \"lock\" (current value: \"auto\", data source: default, type: int)\n"
      "  Valid values: 0|auto, 1|skip locking, 2:\"lock all\"\n"));
  CHECK(found(catalog.find(std::nullopt, "lock")).choices ==
        std::vector<Choice>{{0, "auto"}, {1, "skip locking"}, {2, "lock all"}});
}

TEST_CASE("a catalog gives back all that it was made from") {
  const Inventory inventory = parse_info(test::made_up_ompi_info(5) + test::made_up_prte_info());
  const Catalog catalog(inventory);
  CHECK(catalog.version().text() == "5.0.3");
  CHECK(catalog.projects() == inventory.projects);
  CHECK(std::ranges::is_permutation(test::parameters_of(catalog), inventory.parameters));
  CHECK(catalog.covers(Project::prte));
  CHECK_FALSE(catalog.covers(Project::pmix));
}

TEST_CASE("a damaged store gives the right answer or none") {
  Records records{{{"!first", "1"}}};
  constexpr int enough_for_every_bucket = 5000;
  records.listing.reserve(enough_for_every_bucket);
  for (int i = 0; i < enough_for_every_bucket; ++i) {
    records.by_key["key" + std::to_string(i)] = std::to_string(i);
    records.listing.push_back("item" + std::to_string(i));
  }
  std::string image = RecordStore::image_of(records);
  std::mt19937 random(GENERATE(range(1U, 101U)));
  std::string damaged = image;
  if (random() % 4 == 0) {
    damaged.resize(random() % image.size());
  } else {
    char& byte = damaged[random() % image.size()];
    byte = static_cast<char>(static_cast<unsigned char>(byte) ^ (1U << (random() % 8)));
  }
  RecordStore store(damaged);
  bool renewed = false;
  store.renew_with([&] {
    renewed = true;
    return image;
  });
  CHECK(std::ranges::all_of(records.by_key, [&](const auto& record) {
    return store.find(record.first) == record.second;
  }));
  std::vector<std::string> listing;
  store.for_each_listed([&](std::string_view item) { listing.emplace_back(item); });
  CHECK(listing == records.listing);
  CHECK(renewed);
}

TEST_CASE("a level is a number or a name") {
  CHECK(parse_level("4") == 4);
  CHECK(parse_level("tuner-basic") == 4);
  CHECK(parse_level("user-detailed") == 2);
  CHECK(parse_level("dev/all") == 9);
  CHECK(parse_level("tuner") == 6);
  CHECK_FALSE(parse_level("10"));
  CHECK_FALSE(parse_level("expert"));
  CHECK(level_name(8) == "dev-detail");
}

TEST_CASE("the hash in files and variables is FNV-1a") {
  CHECK(stable_hash("foobar") == 0x85944171f73967e8);
}
