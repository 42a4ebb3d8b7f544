#pragma once

#include <string>

#include "paramsets/catalog/inventory.hpp"

// How `amca params` shows one parameter.
namespace amca {

void append_parameter_text(std::string& text, const Parameter& parameter);

// One line. Making these is most of the work of a long listing, so the catalog keeps them.
std::string parameter_json(const Parameter& parameter);

}  // namespace amca
