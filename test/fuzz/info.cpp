// The info tools' output, on into a catalog and out again.
#include "paramsets/catalog/catalog.hpp"
#include "paramsets/catalog/info_parser.hpp"
#include "paramsets/catalog/values.hpp"
#include "test/fuzz/fuzz_target.hpp"
#include "test/support/made_up_info.hpp"

using namespace amca;

void fuzz(std::string_view input) {
  const Inventory inventory = parse_info(input);
  const Catalog catalog(inventory);
  require(test::parameters_of(catalog).size() == inventory.parameters.size());
  require(catalog.projects().size() == inventory.projects.size());
  for (const Parameter& parameter : inventory.parameters) {
    require(catalog.find(parameter.project, parameter.name) != nullptr);
    static_cast<void>(value_fault(parameter, parameter.default_value));
  }
}
