#include <algorithm>

#include "launcher/command_line/request.hpp"
#include "launcher/commands/commands.hpp"
#include "launcher/diff/report.hpp"
#include "launcher/os/failure.hpp"
#include "launcher/output/output.hpp"
#include "paramsets/catalog/levels.hpp"

namespace amca {
namespace {

constexpr std::string_view diff_help = R"(Usage: amca diff [OPTIONS] A B

Compares two sets, records, launchers or saved outputs of `ompi_info --all` by what they mean.
Exits with 1 if they differ.

  amca diff last-month.conf today.conf
  amca diff /opt/openmpi-4.1/bin/mpirun /opt/openmpi-5.0/bin/mpirun
)";

// Without any Open MPI to ask, the tables of renames still apply, as for this release.
Catalog catalog_of_tables() { return Catalog(Inventory{{{Project::ompi, "5.0"}}, {}}); }

// Both sides are put into the terms of the newer installation, if there is one among them.
const Catalog& common_terms(const Side& a, const Side& b, const Catalog& local) {
  const Catalog* terms = nullptr;
  for (const Side* side : {&a, &b}) {
    if (side->installation &&
        (terms == nullptr || side->installation->catalog.release().ompi >= terms->release().ompi)) {
      terms = &side->installation->catalog;
    }
  }
  return terms != nullptr ? *terms : local;
}

Values values_of(const Side& side, const Catalog& terms, const Environment& environment) {
  std::vector<Setting> settings = settings_of(side, terms, environment);
  return side.installation ? values_of_installation(side.installation->catalog, settings, terms)
                           : values_of_settings(std::move(settings), terms);
}

// Whether it says nothing that only `side` has this value, and `other` none.
bool is_uninformative(const std::string& name, const Value& value, const Side& side,
                      const Side& other, const Catalog& terms) {
  // An installation has hundreds of parameters that a set leaves alone, or another release lacks.
  if (side.installation) {
    return true;
  }
  // A run had the default of whatever its record does not name.
  return value.parameter != nullptr && is_whole_run(other.facts, terms.version()) &&
         mean_the_same(name, value, {value.parameter->default_value, value.parameter});
}

}  // namespace

int diff_command(Words words, const Environment& environment) {
  bool json = false;
  std::vector<fs::path> from;
  Level level{last_level};
  po::options_description own;
  add_level_option(own, "level", "max-level", level, "leave out parameters above this level");
  add_from_option(own, from);
  add_json_option(own, json);
  const auto options = parse_options(words, {diff_help}, own, environment);
  if (!options) {
    return 0;
  }
  if (options->rest.size() != 2) {
    throw Failure("name two things to compare: sets, records, launchers or saved ompi_info output");
  }
  Catalog local = installation_to_inspect(*options, from, environment).catalog;
  if (!local.release().ompi.is_known()) {
    local = catalog_of_tables();
  }
  const Side a = open_side(options->rest[0], local, environment);
  const Side b = open_side(options->rest[1], local, environment);
  const Catalog& terms = common_terms(a, b, local);

  Difference difference{
      a, b, changed_values(values_of(a, terms, environment), values_of(b, terms, environment))};
  std::erase_if(difference.values, [&](const Change& change) {
    return change.level() > level.number ||
           (change.a && !change.b && is_uninformative(change.name, *change.a, a, b, terms)) ||
           (change.b && !change.a && is_uninformative(change.name, *change.b, b, a, terms));
  });
  if (a.installation && b.installation) {
    difference.components =
        changed_components(a.installation->catalog, b.installation->catalog, terms);
  }
  json ? print_json(difference_json(difference)) : print(difference_text(difference));
  return difference.values.empty() && difference.components.empty() ? 0 : 1;
}

}  // namespace amca
