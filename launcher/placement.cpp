#include "launcher/placement.hpp"

#include "paramsets/merge.hpp"
#include "paramsets/policies.hpp"
#include "paramsets/renames.hpp"
#include "paramsets/text.hpp"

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

}  // namespace

void fit_mapping_to_binding(std::vector<Resolved>& settings, const MpirunLine& line,
                            Diagnostics& diagnostics) {
  const MpirunOption* option = line.find(Role::binding);
  const Entry* bound = applied_entry(settings, binding_policy.v5);
  if (line.find(Role::mapping) != nullptr || (option == nullptr && bound == nullptr)) {
    return;
  }
  const std::string binding = option != nullptr ? option->argument() : bound->value;
  Entry* mapping = applied_entry(settings, mapping_policy.v5);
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
    } else if (find_parameter(settings, mapping_policy.v5) == nullptr) {
      Entry widened{bound->written, bound->rank, Project::prte, std::string(mapping_policy.v5),
                    policy_object(binding)};
      settings.push_back({std::move(widened)});
    }
  }
}

std::optional<MpirunOption> option_for(const Export& item, const MpirunLine& line,
                                       Generation generation) {
  const Entry& entry = item.entry();
  if (!entry.is_parameter() || entry.value.empty() || item.name != entry.variable()) {
    return std::nullopt;
  }
  if (generation == Generation::v4 && entry.name == "orte_output_filename") {
    return MpirunOption{{"--output-filename", entry.value}};
  }
  if (generation == Generation::v5 && entry.name == "output") {
    return MpirunOption{{"--output", entry.value}, "output", Role::output};
  }
  if (generation == Generation::v5 && entry.name == mapping_policy.v5 &&
      line.find(Role::mapping) == nullptr && is_refused_as_default(entry.value)) {
    return MpirunOption{{"--map-by", entry.value}};
  }
  return std::nullopt;
}

}  // namespace amca
