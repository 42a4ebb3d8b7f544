#include "paramsets/resolve/conditions.hpp"

#include <algorithm>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

using Test = Condition::Test;
using Answer = std::optional<bool>;  // nothing where it cannot be known before the launch

struct Pattern {
  std::string_view text;
  const Gate* gate;
};

const std::vector<Pattern>& patterns() {
  static const std::vector<Pattern> all = [] {
    std::vector<Pattern> found;
    for (const Gate& gate : gates()) {
      for (const std::string_view text : split(gate.settings, " ")) {
        found.push_back({text, &gate});
      }
    }
    return found;
  }();
  return all;
}

std::optional<int> number_in_force(std::string_view name, const Job& job) {
  const auto value = job.value(name);
  return to_int(value ? value->text : name);
}

Answer is_less(std::optional<int> a, std::optional<int> b) {
  return a && b ? Answer(*a < *b) : std::nullopt;
}

// The items of a list, or for a framework the components that are left to choose from.
Answer has_items(const Condition& condition, std::string_view subject, const Job& job) {
  const Framework* framework = framework_of(subject);
  std::optional<std::vector<std::string_view>> items;
  if (condition.test != Test::lists && framework != nullptr && framework->name == subject) {
    items = job.usable(subject);
  } else if (const auto value = job.value(subject)) {
    items = split(value->text, ",");
  }
  if (!items) {
    return std::nullopt;
  }
  const auto is_named = [&](std::string_view item) { return has_word(condition.words, item); };
  return condition.test == Test::only ? !items->empty() && std::ranges::all_of(*items, is_named)
                                      : std::ranges::any_of(*items, is_named);
}

Answer ask_the_build(Test test, std::string_view name, const Catalog& catalog) {
  const Parameter* parameter = catalog.find(std::nullopt, name);
  if (parameter == nullptr) {
    return test == Test::registered && catalog.covers(Project::ompi) ? Answer(false) : std::nullopt;
  }
  return test == Test::registered || !is_off(parameter->default_value);
}

Answer answer(const Condition& condition, std::string_view subject, const Job& job) {
  const JobShape& shape = job.shape();
  switch (condition.test) {
    case Test::always:
      return true;
    case Test::off: {
      const auto value = job.value(subject);
      return value ? Answer(is_off(value->text)) : std::nullopt;
    }
    case Test::lists:
    case Test::usable:
    case Test::only:
      return has_items(condition, subject, job);
    case Test::given:
      return job.gives(condition.subject);
    case Test::outranked:
      return is_less(number_in_force(subject, job), number_in_force(condition.words, job));
    case Test::left_out:
      return job.leaves_out(subject, condition.words);
    case Test::registered:
    case Test::built_with:
      return ask_the_build(condition.test, subject, job.catalog());
    case Test::option:
      return std::ranges::find(shape.options, subject) != shape.options.end();
    case Test::fewer_ranks:
      return shape.ranks > 0 ? is_less(shape.ranks, number_in_force(subject, job)) : std::nullopt;
    case Test::one_host:
      return shape.spread == Spread::one_host;
    case Test::several_hosts:
      return shape.spread == Spread::several_hosts;
    case Test::host_list:
      return shape.spread >= Spread::perhaps_several_hosts;
  }
  return std::nullopt;
}

std::string subject_of(const Condition& condition, const Entry& entry, std::string_view matched) {
  std::string subject(condition.subject.empty() ? entry.name : condition.subject);
  if (const std::size_t star = subject.find('*'); star != std::string::npos) {
    subject.replace(star, 1, matched);
  }
  return subject;
}

bool is_about_a_value(const Condition& condition) {
  return !condition.subject.empty() && condition.test != Test::given &&
         condition.test != Test::registered && condition.test != Test::built_with;
}

}  // namespace

std::optional<ClosedGate> find_closed_gate(const Entry& entry, const Job& job,
                                           bool (*admits)(Verdict)) {
  for (const auto& [pattern, gate] : patterns()) {
    const bool may_match = pattern.front() == '*' || entry.name.starts_with(pattern.front());
    const auto matched = may_match ? match_pattern(pattern, entry.name) : std::nullopt;
    if (!matched || !admits(gate->verdict) || !gate->releases.contains(job.catalog().release())) {
      continue;
    }
    if (std::ranges::all_of(gate->when, [&](const Condition& condition) {
          return answer(condition, subject_of(condition, entry, *matched), job) ==
                 !condition.negated;
        })) {
      const Condition& first = gate->when.front();
      return ClosedGate{gate, is_about_a_value(first) ? subject_of(first, entry, *matched) : ""};
    }
  }
  return std::nullopt;
}

}  // namespace amca
