#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/output/json.hpp"
#include "launcher/output/output.hpp"
#include "launcher/sources/applied.hpp"
#include "launcher/sources/search_path.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

void print_as_json(const std::vector<ListedSet>& sets) {
  Json list = Json::array();
  for (const ListedSet& set : sets) {
    list.push_back({{"name", set.name},
                    {"path", absolute_path(set.path)},
                    {"description", set.description},
                    {"hidden", set.hidden}});
  }
  print_json(list);
}

// Names are indented under their folder; the shell completions rely on that.
void print_by_folder(const std::vector<ListedSet>& sets) {
  std::string text;
  for (auto set = sets.begin(); set != sets.end();) {
    const std::string folder = folder_of(set->path);
    std::vector<TableRow> rows;
    for (; set != sets.end() && folder_of(set->path) == folder; ++set) {
      rows.push_back({"  " + set->name, (set->hidden ? "(hidden) " : "") + set->description});
    }
    text += (text.empty() ? "" : "\n") + printable(absolute_path(folder)) + ":\n" + table(rows);
  }
  print(text);
}

}  // namespace

int list_command(Options&& options, const Environment& environment) {
  refuse_operands(options, 0);
  const Installation installation = find_installation(launcher_of(options), environment, false);
  const std::vector<ListedSet> sets = list_sets(
      search_path(environment, installation.catalog, inherited_directives(environment).settings));
  options.json ? print_as_json(sets) : print_by_folder(sets);
  return 0;
}

}  // namespace amca
