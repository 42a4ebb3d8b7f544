#include "paramsets/resolve/idle.hpp"

#include <algorithm>

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/resolve/conditions.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

struct Finding {
  Verdict verdict;
  std::string cause;  // a parameter, or empty
  std::string advice;
};

bool is_fatal(Verdict verdict) {
  return verdict == Verdict::fatal || verdict == Verdict::may_be_fatal;
}

bool is_certainly_idle(Verdict verdict) {
  return verdict == Verdict::idle || verdict == Verdict::idle_here || verdict == Verdict::constant;
}

bool any_verdict(Verdict /*verdict*/) { return true; }

bool holds_whatever_the_value(Verdict verdict) {
  return is_fatal(verdict) || verdict == Verdict::constant || verdict == Verdict::overwritten;
}

// The list in force, changed so that it allows `component`.
std::string list_with(std::string_view framework, std::string_view list,
                      std::string_view component) {
  if (has_word("pml mtl io plm", framework)) {  // a job has only one of each
    return std::string(component);
  }
  if (!list.starts_with('^')) {
    return concat({list, ",", component});
  }
  std::vector<std::string_view> rest = split(list, ",^");
  std::erase_if(rest, [&](std::string_view name) {
    return name == component || (has_word("sm vader", name) && has_word("sm vader", component));
  });
  return rest.empty() ? "\"\"" : "^" + join(rest, ",");
}

// A component that a list leaves out is never loaded, so none of its parameters is read.
std::optional<Finding> find_left_out_component(const Entry& entry, const Job& job) {
  // pml_ucx_tls and its like are synonyms of parameters that several components share.
  const std::string& name =
      entry.name.starts_with("opal_common_") ? entry.written.name : entry.name;
  const Framework* framework = framework_of(name);
  // Slurm itself sets plm_slurm_args in every allocation.
  if (framework == nullptr || name == "plm_slurm_args" || !job.gives(framework->name)) {
    return std::nullopt;
  }
  const std::string_view component = framework->component_of(name);
  if (component.empty() || job.leaves_out(framework->name, component) != true) {
    return std::nullopt;
  }
  // amca has dropped a component that the build lacks from the list, and has said so.
  const ValueInForce in_force = *job.value(framework->name);
  const std::vector<std::string_view> written = split(in_force.entry->written.value, ", ");
  if (!in_force.text.starts_with('^') && std::ranges::count(written, component) > 0 &&
      !job.catalog().components(entry.project, framework->name).has(component)) {
    return std::nullopt;
  }
  const std::string list = list_with(framework->name, in_force.text, component);
  return Finding{Verdict::idle, std::string(framework->name),
                 concat({"that leaves ", component, " out; set ",
                         quote(concat({framework->name, " = ", list}))})};
}

std::optional<Finding> find_cause(const Entry& entry, const Job& job) {
  const bool switches_off = only_switches_off(entry, job.catalog());
  if (auto left_out = switches_off ? std::nullopt : find_left_out_component(entry, job)) {
    return left_out;
  }
  auto closed = find_closed_gate(entry, job, switches_off ? holds_whatever_the_value : any_verdict);
  if (!closed) {
    return std::nullopt;
  }
  return Finding{closed->gate->verdict, std::move(closed->cause),
                 std::string(closed->gate->advice)};
}

// Defaults are written for all jobs, and one job that goes another way is no fault in them. A
// record has the defaults of its launch among its lines.
bool is_a_default(const Entry& entry, const Entry* cause) {
  if (entry.source() == Source::default_set) {
    return cause != nullptr && cause->source() > Source::default_set;
  }
  return is_ompi_file(entry.source()) || entry.written.origin.is_record ||
         entry.source() == Source::user_default || entry.source() == Source::outer_amca;
}

std::string outcome(const Entry& entry, Verdict verdict) {
  if (is_fatal(verdict)) {
    return quote(entry.written.name + "=" + entry.value) +
           (verdict == Verdict::fatal ? " will stop the job" : " may stop the job");
  }
  return quote(entry.written.name) +
         (is_certainly_idle(verdict) ? " does nothing" : " may do nothing");
}

// " with 'pml=ucx' (site.conf:3)". A list that nobody has set is no cause.
std::string evidence(const std::string& name, const std::optional<ValueInForce>& value) {
  if (!value || (value->entry == nullptr && name.find('_') == std::string::npos)) {
    return {};
  }
  return " with " + quote(concat({name, "=", value->text})) + " (" +
         (value->entry != nullptr ? describe(value->entry->written.origin) : "the default") + ")";
}

}  // namespace

bool only_switches_off(const Entry& entry, const Catalog& catalog) {
  const std::string& name = entry.name;
  if (is_off(entry.value) || entry.value.starts_with('^') || name.ends_with("_exclude") ||
      name.find("_disable_ipv") != std::string::npos ||
      name.find("_DISABLE") != std::string::npos) {
    return true;
  }
  const Parameter* priority = name.ends_with("_priority") ? catalog.find({}, name) : nullptr;
  return priority != nullptr && to_int(entry.value) < to_int(priority->default_value);
}

void check_gates(Entry& entry, const Job& job, Diagnostics& diagnostics) {
  const std::optional<Finding> finding = find_cause(entry, job);
  if (!finding) {
    return;
  }
  const Verdict verdict = finding->verdict;
  if (is_certainly_idle(verdict)) {
    entry.effect = Effect::idle;
  } else if (is_ompi_file(entry.source()) && !is_fatal(verdict)) {
    return;
  }
  const auto cause = finding->cause.empty() || finding->cause == entry.name
                         ? std::nullopt
                         : job.value(finding->cause);
  const bool warns =
      verdict == Verdict::fatal || ((verdict == Verdict::idle || verdict == Verdict::constant) &&
                                    !is_a_default(entry, cause ? cause->entry : nullptr));
  const std::string with = evidence(finding->cause, cause);
  diagnostics.push_back(diagnose(warns ? Severity::warning : Severity::note, entry.written,
                                 outcome(entry, verdict) + with + ": " + finding->advice));
}

}  // namespace amca
