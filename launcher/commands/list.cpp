#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/output/json.hpp"
#include "launcher/output/output.hpp"
#include "launcher/sources/applied.hpp"
#include "launcher/sources/search_path.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view list_help = R"(Usage: amca list [OPTIONS]

Lists the sets on the search path, and marks those that an earlier one hides.
)";

void print_as_json(const std::vector<ListedSet>& sets) {
  Json list = Json::array();
  for (const ListedSet& set : sets) {
    list.push_back({{"name", set.name},
                    {"path", full_path(set.path).string()},
                    {"description", set.description},
                    {"hidden", set.hidden}});
  }
  print_json(list);
}

// Names are indented under their folder; the shell completions rely on that.
void print_by_folder(const std::vector<ListedSet>& sets) {
  std::string text;
  for (auto set = sets.begin(); set != sets.end();) {
    const fs::path folder = set->path.parent_path();
    std::vector<TableRow> rows;
    for (; set != sets.end() && set->path.parent_path() == folder; ++set) {
      rows.push_back({"  " + set->name, (set->hidden ? "(hidden) " : "") + set->description});
    }
    text +=
        (text.empty() ? "" : "\n") + printable(full_path(folder).string()) + ":\n" + table(rows);
  }
  print(text);
}

}  // namespace

int list_command(Words words, const Environment& environment) {
  bool json = false;
  po::options_description own;
  add_json_option(own, json);
  auto options = parse_options(words, {list_help}, own, environment);
  if (!options) {
    return 0;
  }
  refuse_operands(*options, 0);
  const Installation installation = find_installation_to_ask(options->launcher, environment, false);
  const std::vector<ListedSet> sets = list_sets(
      search_path(environment, installation.catalog, inherited_directives(environment).settings));
  json ? print_as_json(sets) : print_by_folder(sets);
  return 0;
}

}  // namespace amca
