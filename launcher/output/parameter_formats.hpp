#pragma once

#include <string>

#include "paramsets/catalog/inventory.hpp"

// How `amca params` shows one parameter.
namespace amca {

void append_parameter_text(std::string& text, const Parameter& parameter);

// On one line.
std::string parameter_json(const Parameter& parameter);

}  // namespace amca
