#include "launcher/verify/readings.hpp"

#include <cmath>
#include <cstdlib>

#include "paramsets/catalog/values.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

constexpr const char* from_environment =
    "from its environment, as a login script or prolog sets it";

std::string cause_of(const std::string& source) {
  if (source == "default") {
    return "the default";
  }
  if (source == "environment") {
    return from_environment;
  }
  const std::string path = source.substr(0, source.rfind(':'));
  const char* kind = path.ends_with("-override.conf")              ? "override file"
                     : path.ends_with("/.openmpi/mca-params.conf") ? "user file"
                                                                   : "parameter file";
  return concat({"from its ", kind, " ", printable(source)});
}

// Open MPI rewrites these as it starts and keeps their meaning: it expands ~/, turns a subnet into
// the names of interfaces, clears the flags for what a BTL cannot do, and makes a choice that was
// left to it.
bool is_rewritten(const Entry& entry, const HeldParameter& held) {
  return held.type == "string" || entry.name.ends_with("_flags") || entry.value.empty() ||
         entry.value == "auto" || entry.value == "-1";
}

}  // namespace

Reading read_variable(const State& state, const std::string& name) {
  const auto found = state.variables.find(name);
  return found == state.variables.end() ? Reading{std::nullopt, "environment"}
                                        : Reading{found->second, "environment", from_environment};
}

Reading read_parameter(const HeldParameter& held) {
  if (!held.value) {
    return {held.inherited, "environment", held.inherited ? from_environment : ""};
  }
  return {held.value, held.source, cause_of(held.source)};
}

bool same_meaning(const Catalog& catalog, const std::string& name, const std::string& type,
                  const std::string& a, const std::string& b) {
  if (a == b) {
    return true;
  }
  if (type == "double") {
    constexpr double last_printed_digit = 1e-6;
    return std::abs(std::strtod(a.c_str(), nullptr) - std::strtod(b.c_str(), nullptr)) <
           last_printed_digit;
  }
  const Parameter unlisted{.type = type};
  const Parameter* listed = catalog.find(Project::ompi, name);
  return same_value(listed != nullptr ? listed : &unlisted, a, b);
}

bool holds(const Catalog& catalog, const Entry& entry, const HeldParameter& held) {
  const auto is_asked = [&](const std::optional<std::string>& value) {
    return value && same_meaning(catalog, entry.name, held.type, entry.value, *value);
  };
  const bool goes_by_inherited =
      !held.value || (held.source == "environment" && is_rewritten(entry, held));
  return is_asked(held.value) || (goes_by_inherited && is_asked(held.inherited));
}

}  // namespace amca::verify
