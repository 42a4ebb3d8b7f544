#pragma once

#include <optional>
#include <string>

#include "launcher/verify/observations.hpp"
#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

// What one state has for one parameter or variable, and why.
namespace amca::verify {

struct Reading {
  std::optional<std::string> value;  // nothing: not set
  std::string origin;                // "default", "environment" or "PATH:LINE"
  std::string cause{};               // in words, such as "from its override file"

  auto operator<=>(const Reading&) const = default;  // NOLINT(modernize-use-nullptr)
};

Reading read_variable(const State& state, const std::string& name);

// For a parameter that no loaded component has, what the environment would have given it.
Reading read_parameter(const HeldParameter& held);

// Whether Open MPI reads two texts as one value of the parameter, such as 64k and 65536.
bool same_meaning(const Catalog& catalog, const std::string& name, const std::string& type,
                  const std::string& a, const std::string& b);

// Whether `held` is what `entry` asks for.
bool holds(const Catalog& catalog, const Entry& entry, const HeldParameter& held);

}  // namespace amca::verify
