#include "paramsets/model/diagnostic.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "paramsets/text/text.hpp"

namespace amca {

std::string_view severity_name(Severity severity) {
  constexpr std::array<std::string_view, 3> names = {"note", "warning", "error"};
  return names.at(static_cast<std::size_t>(severity));
}

Diagnostic diagnose(Severity severity, const Setting& setting, std::string message,
                    std::string suggestion) {
  return {severity, std::move(message), setting.origin, setting.name, std::move(suggestion)};
}

void lower_errors_to_warnings(Diagnostics& diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (!diagnostic.name.empty() && diagnostic.origin &&
        faults_only_warn(diagnostic.origin->source)) {
      diagnostic.severity = std::min(diagnostic.severity, Severity::warning);
    }
  }
}

void drop_repeats(Diagnostics& diagnostics) {
  std::set<std::tuple<std::string, int, std::string>> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& d) {
    return !seen.emplace(d.origin ? describe(*d.origin) : "", d.column, d.message).second;
  });
}

std::string full_message(const Diagnostic& diagnostic) {
  if (diagnostic.suggestion.empty()) {
    return diagnostic.message;
  }
  return diagnostic.message + "; did you mean " + quote(diagnostic.suggestion) + "?";
}

bool any_at_least(const Diagnostics& diagnostics, Severity severity) {
  return std::ranges::any_of(diagnostics,
                             [&](const Diagnostic& d) { return d.severity >= severity; });
}

}  // namespace amca
