#pragma once

#include <string>

#include "paramsets/catalog/catalog.hpp"

// A small, made-up installation of each runtime, in the words of its info tools.
namespace amca::test {

std::string made_up_ompi_info(int major, const std::string& prefix = "/nonexistent");
std::string made_up_prte_info();

Catalog made_up_catalog(int major);

std::vector<Parameter> parameters_of(const Catalog& catalog);

}  // namespace amca::test
