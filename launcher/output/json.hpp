#pragma once

#include <nlohmann/json.hpp>

#include "paramsets/model/diagnostic.hpp"

namespace amca {

using Json = nlohmann::ordered_json;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text);

Json diagnostics_json(const Diagnostics& diagnostics);

// Bytes that are not UTF-8 become U+FFFD.
void print_json(const Json& document);

// The same on one line, for an item of a long list.
std::string json_line(const Json& item);

}  // namespace amca
