#include "launcher/output/json.hpp"

#include "launcher/output/output.hpp"
#include "paramsets/text/file.hpp"

namespace amca {

namespace {

std::string text_of(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json diagnostics_json(const Diagnostics& diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& d : diagnostics) {
    const Origin origin = d.origin.value_or(Origin());
    list.push_back({{"severity", severity_name(d.severity)},
                    {"file", origin.file.empty() ? Json() : Json(full_path(origin.file).string())},
                    {"line", origin.line > 0 ? Json(origin.line) : Json()},
                    {"column", d.column > 0 ? Json(d.column) : Json()},
                    {"name", or_null(d.name)},
                    {"message", full_message(d)},
                    {"suggestion", or_null(d.suggestion)}});
  }
  return list;
}

void print_json(const Json& document) { print(text_of(document, 2) + "\n"); }

std::string json_line(const Json& item) { return text_of(item, -1); }

}  // namespace amca
