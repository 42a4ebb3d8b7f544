#include "paramsets/resolve/job.hpp"

#include <algorithm>

#include "paramsets/catalog/values.hpp"
#include "paramsets/releases/aliases.hpp"
#include "paramsets/releases/frameworks.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

Job::Job(std::span<const Resolved> settings, std::span<const Entry> variables,
         const Catalog& catalog, JobShape shape)
    : catalog_(catalog), shape_(std::move(shape)) {
  given_.reserve(settings.size() + variables.size());
  for (const Resolved& setting : settings) {
    if (setting.winner.is_parameter()) {
      add(setting.enforced ? *setting.enforced : setting.winner);
    }
  }
  for (const Entry& variable : variables) {
    if (is_in_capitals(variable.name)) {
      add(variable);
    }
  }
}

void Job::add(const Entry& entry) {
  if (entry.effect == Effect::none || entry.spelling == Spelling::copy) {
    return;
  }
  const auto [slot, is_new] = given_.emplace(entry.name, &entry);
  if (!is_new && slot->second != nullptr && slot->second->value != entry.value) {
    slot->second = nullptr;
  }
}

std::optional<ValueInForce> Job::value(std::string_view name) const {
  if (const auto found = given_.find(name); found != given_.end()) {
    const Entry* entry = found->second;
    return entry == nullptr ? std::nullopt : std::optional(ValueInForce{entry->value, entry});
  }
  if (const Framework* framework = framework_of(name);
      framework != nullptr && framework->name == name) {
    return ValueInForce{};
  }
  const Parameter* parameter = catalog_.find(std::nullopt, name);
  return parameter == nullptr ? std::nullopt
                              : std::optional(ValueInForce{parameter->default_value});
}

// The answers are kept, so that many settings behind one gate take linear time.
bool Job::gives(std::string_view pattern) const {
  if (pattern.find('*') == std::string_view::npos) {
    return given_.contains(pattern);
  }
  const auto [known, is_new] = patterns_given_.emplace(pattern, false);
  if (is_new) {
    known->second = std::ranges::any_of(
        given_, [&](const auto& given) { return match_pattern(pattern, given.first).has_value(); });
  }
  return known->second;
}

std::optional<bool> Job::leaves_out(std::string_view framework, std::string_view component) const {
  const auto list = value(framework);
  if (!list || list->text.empty()) {
    return list ? std::optional(false) : std::nullopt;
  }
  const Release& release = catalog_.release();
  const bool named = std::ranges::any_of(split(list->text, ",^"), [&](std::string_view name) {
    return without_alias(framework, name, release) == without_alias(framework, component, release);
  });
  return named == list->text.starts_with('^');
}

std::optional<std::vector<std::string_view>> Job::usable(std::string_view framework) const {
  const auto list = value(framework);
  if (!list) {
    return std::nullopt;
  }
  if (!list->text.empty() && !list->text.starts_with('^')) {
    return split(list->text, ",");
  }
  if (!catalog_.covers(Project::ompi)) {
    return std::nullopt;
  }
  const InstalledComponents installed = catalog_.components(Project::ompi, framework);
  std::vector<std::string_view> names = framework_of(framework)->component_names();
  std::erase_if(names, [&](std::string_view name) {
    // Every build has the PML cm, but it declines without an MTL.
    return !installed.has(name) || leaves_out(framework, name) == true ||
           (name == "cm" && usable("mtl") == std::vector<std::string_view>());
  });
  return names;
}

std::optional<std::string_view> match_pattern(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return pattern == name ? std::optional(std::string_view()) : std::nullopt;
  }
  const std::string_view ending = pattern.substr(star + 1);
  if (name.size() < pattern.size() - 1 || !name.starts_with(pattern.substr(0, star)) ||
      !name.ends_with(ending)) {
    return std::nullopt;
  }
  return name.substr(star, name.size() - star - ending.size());
}

bool is_off(std::string_view value) {
  const std::string word = lower(value);
  return word.empty() || parse_bool(word) == false || has_word("none ignore off", word);
}

}  // namespace amca
