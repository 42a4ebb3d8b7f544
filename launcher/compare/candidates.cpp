#include "launcher/compare/candidates.hpp"

#include <algorithm>
#include <utility>

#include "launcher/os/failure.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Axis = std::vector<Setting>;

// No parameter is spelt in capitals, so UCX_TLS=rc is a plain variable.
Setting parse_try(const std::string& text) {
  Setting setting = parse_variable(text, {Source::amca_option, ""});
  if (setting.kind == Kind::forwarded) {
    throw Failure("--try needs NAME=VALUE, not " + quote(text));
  }
  setting.kind = is_in_capitals(setting.name) ? Kind::variable : Kind::parameter;
  Directives directives;
  try {
    add_setting(directives, std::move(setting));
  } catch (const BadDirective& error) {
    throw Failure(std::string("--try: ") + error.what());
  }
  if (directives.settings.empty()) {
    throw Failure("--try takes no sets; use --try-set");
  }
  return directives.settings.front();
}

bool same_name(const Setting& a, const Setting& b) {
  return written_variable(a) == written_variable(b);
}

template <typename Value>
void add_once(std::vector<Value>& values, Value value) {
  if (std::ranges::find(values, value) == values.end()) {
    values.push_back(std::move(value));
  }
}

std::vector<Axis> axes_of(const std::vector<std::string>& tries) {
  std::vector<Axis> axes;
  for (const std::string& text : tries) {
    Setting setting = parse_try(text);
    const auto axis =
        std::ranges::find_if(axes, [&](const Axis& a) { return same_name(a.front(), setting); });
    add_once(axis == axes.end() ? axes.emplace_back() : *axis, std::move(setting));
  }
  return axes;
}

void refuse_too_many(const std::vector<Axis>& axes, std::size_t sets) {
  double combinations = axes.empty() ? 0 : 1;
  for (const Axis& axis : axes) {
    combinations *= static_cast<double>(axis.size());
  }
  if ((combinations + 1) * static_cast<double>(sets + 1) - 1 > most_candidates) {
    throw Failure("these options give more than the limit of " + std::to_string(most_candidates) +
                  " candidates; try fewer names or values at a time");
  }
}

}  // namespace

std::string Candidate::label() const {
  std::vector<std::string> words;
  if (!set.empty()) {
    words.push_back("set " + set);
  }
  for (const Setting& setting : settings) {
    words.push_back(setting.name + "=" + setting.value);
  }
  return words.empty() ? "baseline" : join(words, " ");
}

std::vector<Candidate> candidates_of(const CompareOptions& options) {
  const std::vector<Axis> axes = axes_of(options.tries);
  std::vector<std::string> sets = {""};
  for (const std::string& set : options.try_sets) {
    add_once(sets, set);
  }
  if (axes.empty() && sets.size() == 1) {
    throw Failure("nothing to compare; give --try NAME=VALUE or --try-set SET");
  }
  refuse_too_many(axes, sets.size() - 1);

  std::vector<std::vector<Setting>> combinations(1);
  for (const Axis& axis : axes) {
    for (const std::vector<Setting>& shorter : std::exchange(combinations, {})) {
      for (const Setting& setting : axis) {
        combinations.emplace_back(shorter).push_back(setting);
      }
    }
  }
  if (!axes.empty()) {
    combinations.emplace(combinations.begin());
  }
  std::vector<Candidate> candidates;
  for (const std::string& set : sets) {
    for (const std::vector<Setting>& settings : combinations) {
      candidates.push_back({set, settings});
    }
  }
  return candidates;
}

Request request_with(Request request, const Candidate& candidate) {
  Directives& directives = request.options.directives;
  if (!candidate.set.empty()) {
    directives.sets.push_back({candidate.set, false, {Source::amca_option, ""}});
  }
  for (const Setting& setting : candidate.settings) {
    std::erase_if(directives.settings, [&](const Setting& s) { return same_name(s, setting); });
    directives.settings.push_back(setting);
  }
  return request;
}

}  // namespace amca
