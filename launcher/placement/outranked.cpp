#include "launcher/placement/outranked.hpp"

#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

const MpirunOption* rival_of_oversubscription(const MpirunLine& line) {
  const MpirunOption* mapping = line.find(Role::mapping);
  const bool says_so = mapping != nullptr && (has_qualifier(mapping->argument(), "over") ||
                                              has_qualifier(mapping->argument(), "noover"));
  return says_so ? mapping : line.find(Role::oversubscription);
}

const MpirunOption* option_with_pe(const MpirunLine& line) {
  const MpirunOption* mapping = line.find(Role::mapping);
  return mapping != nullptr && has_qualifier(mapping->argument(), "pe=")
             ? mapping
             : line.find(Role::cpus_per_rank);
}

// As in Open MPI 4, a pe= goes with the policy that it is part of, and the parameter stands alone.
const MpirunOption* rival_of_pe(const Entry& entry, const MpirunLine& line) {
  const MpirunOption* binding = line.find(Role::binding);
  if (binding != nullptr && !allows_pe(binding->argument())) {
    return binding;
  }
  const bool in_policy = find_fold(entry.written.name) == nullptr;
  return in_policy && line.find(Role::mapping) != nullptr ? line.find(Role::mapping)
                                                          : option_with_pe(line);
}

const MpirunOption* rival_option(const Entry& entry, const MpirunLine& line, const Traits& traits) {
  if (mapping_policy.has_name(entry.name)) {
    return line.find(Role::mapping);
  }
  if (binding_policy.has_name(entry.name)) {
    const MpirunOption* binding = line.find(Role::binding);
    const bool clashes_with_pe = traits.binding_must_fit_mapping && !allows_pe(entry.value);
    return binding == nullptr && clashes_with_pe ? option_with_pe(line) : binding;
  }
  if (ranking_policy.has_name(entry.name)) {
    return line.find(Role::ranking);
  }
  if (cpu_list.has_name(entry.name)) {
    return line.find(Role::cpus);
  }
  if (entry.name.starts_with("rmaps_base_") && entry.name.ends_with("oversubscribe")) {
    return rival_of_oversubscription(line);
  }
  if (entry.name == "rmaps_base_cpus_per_proc" && traits.binding_must_fit_mapping) {
    return rival_of_pe(entry, line);
  }
  // The launchers take the user's hosts as a choice among the default ones, and refuse any other.
  if (default_hostfile.has_name(entry.name) || entry.name.ends_with("rte_default_dash_host")) {
    const bool stale = entry.renamed && faults_only_warn(entry.source());
    const MpirunOption* hostfile = line.find(Role::hostfile);
    return hostfile == nullptr && stale ? line.find(Role::hosts) : hostfile;
  }
  return nullptr;
}

const MpirunOption* mapping_that_refuses(const Entry& entry, const MpirunLine& line,
                                         const Traits& traits) {
  const MpirunOption* mapping = line.find(Role::mapping);
  if (!traits.binding_must_fit_mapping || mapping == nullptr ||
      !binding_policy.has_name(entry.name)) {
    return nullptr;
  }
  return is_narrower(mapping->name == "bycore" ? "core" : mapping->argument(), entry.value)
             ? mapping
             : nullptr;
}

}  // namespace

std::optional<Diagnostic> outranked_by_option(const Entry& entry, const MpirunLine& line,
                                              const Traits& traits) {
  const bool as_without_amca =
      !entry.renamed && faults_only_warn(entry.source()) && entry.source() != Source::outer_amca;
  if (!entry.is_parameter() || as_without_amca) {
    return std::nullopt;
  }

  if (const MpirunOption* option = rival_option(entry, line, traits)) {
    return diagnose(Severity::note, entry.written,
                    quote(entry.written.name) + " gives way to " + quote(join(option->words, " ")));
  }
  if (const MpirunOption* option = mapping_that_refuses(entry, line, traits)) {
    return diagnose(Severity::warning, entry.written,
                    quote(entry.written.name) + " is not applied: Open MPI 5 refuses the binding " +
                        quote(entry.value) + " with " + quote(join(option->words, " ")));
  }
  return std::nullopt;
}

}  // namespace amca
