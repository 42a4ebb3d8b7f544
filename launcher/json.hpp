#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "paramsets/diagnostic.hpp"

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

// A list with an item to a line, which never has all of them in memory as JSON.
void print_json_list(std::size_t count, const std::function<Json(std::size_t)>& item);

}  // namespace amca
