#include "test/support/planned.hpp"

#include "launcher/plan/plan.hpp"
#include "paramsets/sets/set_parser.hpp"
#include "paramsets/text/text.hpp"

namespace amca::test {

std::vector<std::string> words_of(std::string_view text) {
  const std::vector<std::string_view> words = split(text, " ");
  return {words.begin(), words.end()};
}

std::string plan_of(Dialect dialect, Catalog catalog, const std::string& set,
                    const std::string& variables, const std::string& arguments) {
  // Any program can stand for the launcher in a plan, and any file that all can read for the set.
  Request request{{}, dialect, words_of("true " + arguments)};
  request.options.directives =
      parse_set(set, {Source::am_set, "/bin/sh"}, catalog.release().ompi).directives;
  const std::vector<std::string> entries = words_of("PATH=/usr/bin:/bin " + variables);
  const std::vector<char*> pointers = pointers_to(entries);
  const LaunchPlan plan =
      plan_launch(request, {LauncherKind::open_mpi, "mpirun", "", std::move(catalog)},
                  Environment(pointers.data()));

  std::vector<std::string> words;
  for (const auto& [name, value] : plan.changes) {
    if (name != "AMCA_APPLIED") {
      words.push_back(value ? name + "=" + *value : "-u " + name);
    }
  }
  words.insert(words.end(), plan.command.argv.begin() + 1, plan.command.argv.end());
  for (const Diagnostic& diagnostic : plan.diagnostics) {
    if (diagnostic.severity != Severity::note) {
      words.push_back("! " + diagnostic.message);
    }
  }
  return join(words, " ");
}

}  // namespace amca::test
