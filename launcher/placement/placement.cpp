#include "launcher/placement/placement.hpp"

#include <algorithm>

#include "launcher/command_line/placement_options.hpp"
#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/resolve/merge.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

Entry* applied_entry(std::vector<Resolved>& settings, std::string_view name) {
  Resolved* setting = find_parameter(settings, name);
  return setting != nullptr && setting->is_delivered() ? &setting->winner : nullptr;
}

bool is_refused_as_default(const std::string& mapping) {
  const std::vector<std::string_view> words = split(mapping, ":");
  const std::string policy = words.empty() ? "" : lower(words.front());
  return has_qualifier(mapping, "pe=") || policy.starts_with("pe-list") || policy == "rankfile" ||
         (policy == "ppr" && words.size() > 3);
}

// Beside a default mapping, Open MPI 5 ignores --oversubscribe and its like.
bool hides_qualifier_options(const std::string& mapping, const MpirunLine& line) {
  return !mapping.starts_with(':') && line.find(Role::mapping) == nullptr &&
         (line.find(Role::oversubscription) != nullptr ||
          line.find(Role::mapping_qualifier) != nullptr ||
          line.find(Role::cpus_per_rank) != nullptr);
}

bool may_oversubscribe(const std::vector<Resolved>& settings, const MpirunLine& line) {
  const MpirunOption* option = line.find(Role::oversubscription);
  const MpirunOption* mapping = line.find(Role::mapping);
  return (option != nullptr && option->name == "oversubscribe") ||
         (mapping != nullptr && has_qualifier(mapping->argument(), "over")) ||
         std::ranges::any_of(settings, [](const Resolved& setting) {
           return setting.winner.name == mapping_policy.new_name &&
                  setting.winner.effect == Effect::applied &&
                  has_qualifier(setting.winner.value, "over");
         });
}

// The object of the user's option, or else of the parameter, which may be in PRRTE's own files.
std::string object_in_force(const MpirunOption* option, const Resolved* parameter) {
  const std::string object = option != nullptr ? policy_object(placement_value(*option)) : "";
  return object.empty() && parameter != nullptr ? policy_object(parameter->winner.value) : object;
}

// By a part of a host, such as a package. That is the default, unless the ranks are not bound.
bool is_mapped_by_object(std::vector<Resolved>& settings, const MpirunLine& line) {
  const MpirunOption* option = line.find(Role::mapping);
  if (option != nullptr && has_word("rankfile rf", option->name)) {
    return false;
  }
  const std::string object =
      object_in_force(option, find_parameter(settings, mapping_policy.new_name));
  if (object.empty()) {
    return object_in_force(line.find(Role::binding),
                           find_parameter(settings, binding_policy.new_name)) != "none";
  }
  return !starts_a_word("slot node seq dist pe-list rankfile", object.substr(0, object.find('=')));
}

}  // namespace

void fit_ranking_to_mapping(std::vector<Resolved>& settings, MpirunLine& line) {
  const auto ranking = [&] { return is_mapped_by_object(settings, line) ? "fill" : "slot"; };
  Entry* entry = applied_entry(settings, ranking_policy.new_name);
  if (entry != nullptr && !entry->as_inherited && lower(entry->value) == "fill") {
    entry->value = ranking();
  }
  for (std::vector<MpirunOption>* options : line.option_lists()) {
    for (MpirunOption& option : *options) {
      if (option.role == Role::ranking && has_word("core hwthread", lower(option.argument()))) {
        option.words.back() = ranking();
      }
    }
  }
}

void fit_mapping_to_binding(std::vector<Resolved>& settings, const MpirunLine& line,
                            Diagnostics& diagnostics) {
  const MpirunOption* option = line.find(Role::binding);
  const Entry* bound = applied_entry(settings, binding_policy.new_name);
  if (line.find(Role::mapping) != nullptr || (option == nullptr && bound == nullptr)) {
    return;
  }
  const std::string binding = option != nullptr ? option->argument() : bound->value;
  Entry* mapping = applied_entry(settings, mapping_policy.new_name);
  const auto is_requested = [](const Entry* entry) {
    return entry != nullptr && !entry->as_inherited;
  };
  if (!is_requested(mapping) && (option != nullptr || !is_requested(bound))) {
    return;
  }
  if (mapping != nullptr) {
    mapping->as_inherited = false;
  }
  if (mapping != nullptr && has_qualifier(mapping->value, "pe=")) {
    if (!allows_pe(binding)) {
      diagnostics.push_back(diagnose(Severity::error, mapping->written,
                                     "Open MPI 5 refuses the mapping " + quote(mapping->value) +
                                         " with the binding " + quote(binding)));
    }
  } else if (mapping != nullptr && !policy_object(mapping->value).empty()) {
    // Slots fill the same cores in the same order, and may be bound to anything.
    if (is_narrower(mapping->value, binding) && !has_qualifier(mapping->value, "ppr")) {
      mapping->value.replace(0, mapping->value.find(':'), "slot");
    }
  } else if (option == nullptr && is_narrower("core", binding)) {
    if (mapping != nullptr) {
      mapping->value.insert(0, policy_object(binding));
    } else if (find_parameter(settings, mapping_policy.new_name) == nullptr) {
      Entry widened{bound->written, bound->rank, Project::prte,
                    std::string(mapping_policy.new_name), policy_object(binding)};
      settings.push_back({std::move(widened)});
    }
  }
}

std::optional<JobOption> option_for(const Entry& entry, const std::vector<Resolved>& settings,
                                    const MpirunLine& line, const Traits& traits) {
  if (!entry.is_parameter() || entry.as_inherited || entry.value.empty()) {
    return std::nullopt;
  }
  if (!traits.has_prrte) {
    return entry.name == "orte_output_filename" && traits.has_orte
               ? std::optional(JobOption{"output-filename", entry.value, ""})
               : std::nullopt;
  }
  if (entry.name == "output" ||
      (entry.name == "display" &&
       (!traits.reads_display_parameter || line.find(Role::display) != nullptr))) {
    return JobOption{entry.name, entry.value, ","};
  }
  if (entry.name == mapping_policy.new_name &&
      (is_refused_as_default(entry.value) ||
       (hides_qualifier_options(entry.value, line) && entry.source() != Source::environment))) {
    return JobOption{"map-by", entry.value, entry.value.starts_with(':') ? ":" : ""};
  }
  // Where it may oversubscribe, Open MPI 5 binds only on request. Open MPI 4 binds, and overloads.
  if (entry.name == binding_policy.new_name && policy_object(entry.value) != "none" &&
      entry.source() != Source::environment && may_oversubscribe(settings, line)) {
    const bool says_so = lower(entry.value).find("overload") != std::string::npos;
    return JobOption{"bind-to", entry.value + (says_so ? "" : ":overload-allowed"), ""};
  }
  return std::nullopt;
}

}  // namespace amca
