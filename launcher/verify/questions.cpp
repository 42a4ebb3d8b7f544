#include "launcher/verify/questions.hpp"

#include <random>
#include <set>

#include "launcher/verify/observations.hpp"
#include "paramsets/releases/frameworks.hpp"
#include "paramsets/releases/library_variables.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

// Parameters of these kinds are compared between hosts even where no set names them.
constexpr std::string_view watched_prefixes =
    "accelerator_ bml_ btl_ coll_ mpi_ mpool_ mtl_ opal_common_ opal_cuda_ osc_ pml_ rcache_ smsc_";

// mpirun sets these for each host, by how full it is.
constexpr std::string_view set_for_each_host = "mpi_oversubscribe mpi_yield_when_idle";

// MPI_Init leaves these closed, so a rank must have Open MPI read their parameters.
constexpr std::string_view late_frameworks = "fbtl fcoll fs io sharedfp topo";

}  // namespace

bool is_for_ranks(const Entry& entry) {
  if (entry.effect == Effect::none || entry.effect == Effect::folded) {
    return false;
  }
  return entry.is_parameter()
             ? entry.project == Project::ompi && read_by(entry.name) == ReadBy::library
             : entry.written.kind != Kind::launcher_variable;
}

Questions questions_for(const LaunchPlan& plan, const Environment& environment) {
  Questions questions;
  for (const Resolved& setting : plan.settings) {
    const Entry& entry = setting.winner;
    if (entry.written.kind == Kind::forwarded) {
      const auto value = environment.find(entry.name);
      if (!value) {
        continue;
      }
      questions.secrets.emplace(entry.name, *value);
    } else if (!entry.is_parameter() && entry.written.origin.is_private &&
               !is_library_variable(entry.name)) {
      questions.secrets.emplace(entry.name, entry.value);
    }
    if (!is_ompi_file(entry.source())) {
      questions.settings.push_back(entry);
    }
  }
  for (const VariableFamily& family : variable_families()) {
    for (const auto& variable : environment.starting_with(family.prefix)) {
      questions.exported.emplace(variable.name);
    }
  }
  return questions;
}

nlohmann::json rank_request(const Questions& questions) {
  std::set<std::string> parameters;
  std::set<std::string> variables;
  std::set<std::string_view> frameworks;
  for (const Entry& entry : questions.settings) {
    if (!is_for_ranks(entry)) {
      continue;
    }
    (entry.is_parameter() ? parameters : variables).insert(entry.name);
    if (entry.is_parameter() && has_word(late_frameworks, first_word(entry.name))) {
      frameworks.insert(first_word(entry.name));
    }
  }
  Names secrets;
  for (const auto& [name, value] : questions.secrets) {
    secrets.push_back(name);
  }
  Names families;
  for (const VariableFamily& family : variable_families()) {
    families.emplace_back(family.prefix);
  }
  return {{"job", std::random_device()()},
          {"parameters", parameters},
          {"parameter_prefixes", split(watched_prefixes, " ")},
          {"ignored_parameters", split(set_for_each_host, " ")},
          {"late_frameworks", frameworks},
          {"variables", variables},
          {"variable_prefixes", families},
          {"secret_variables", secrets}};
}

}  // namespace amca::verify
