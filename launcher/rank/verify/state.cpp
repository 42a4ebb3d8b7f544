#include "launcher/rank/verify/state.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "launcher/rank/verify/host.hpp"
#include "launcher/rank/verify/parameters.hpp"
#include "launcher/rank/verify/selection.hpp"
#include "launcher/verify/digest.hpp"

namespace amca::rank {
namespace {

using Names = std::set<std::string>;

bool starts_with_any(const std::string& name, const Names& prefixes) {
  return std::ranges::any_of(prefixes,
                             [&](const std::string& prefix) { return name.starts_with(prefix); });
}

// The value that the environment gives a parameter. Any other spelling beats the main name.
Json inherited_value(const std::string& name, std::vector<std::string> spellings,
                     const Variables& variables) {
  spellings.insert(spellings.end(), {"opal_" + name, "ompi_" + name, name});
  for (const std::string& spelling : spellings) {
    if (const auto found = variables.find("OMPI_MCA_" + spelling); found != variables.end()) {
      return found->second;
    }
  }
  return nullptr;
}

// Those that were asked for, and those of the watched kinds that anything has set.
Json describe_parameters(const HeldParameters& held, const Json& questions,
                         const Variables& variables) {
  const Names asked = questions.at("parameters");
  const Names watched = questions.at("parameter_prefixes");
  const Names ignored = questions.at("ignored_parameters");
  Json described = Json::object();
  for (const auto& [name, parameter] : held) {
    const bool is_watched = starts_with_any(name + "_", watched) && !ignored.contains(name);
    if (asked.contains(name) || (is_watched && parameter.source != "default")) {
      described[name] = {{"value", parameter.value},
                         {"type", parameter.type},
                         {"source", parameter.source},
                         {"inherited", inherited_value(name, parameter.synonyms, variables)}};
    }
  }
  for (const std::string& name : asked) {
    described.emplace(name, Json{{"inherited", inherited_value(name, {}, variables)}});
  }
  return described;
}

Json describe_variables(const Json& questions, const Variables& variables) {
  const Names asked = questions.at("variables");
  const Names secret = questions.at("secret_variables");
  const Names watched = questions.at("variable_prefixes");
  Json described = Json::object();
  for (const auto& [name, value] : variables) {
    if (asked.contains(name) || starts_with_any(name, watched)) {
      described[name] = secret.contains(name) ? verify::disguise(value) : value;
    }
  }
  return described;
}

// Ranks that read different rules choose different algorithms, and then wait for each other.
Json describe_files(const HeldParameters& held) {
  Json described = Json::object();
  for (const auto& [name, parameter] : held) {
    if (name.ends_with("_rules_filename") && !parameter.value.empty()) {
      const auto content = file_content(parameter.value);
      described[name] = content ? verify::digest_of(*content) : "";
    }
  }
  return described;
}

// As FRAMEWORK_COMPONENT. Each has a parameter for its version for as long as it is loaded.
Names loaded_components(const HeldParameters& held) {
  constexpr std::string_view suffix = "_major_version";
  Names components;
  for (const auto& [name, parameter] : held) {
    if (name.ends_with(suffix)) {
      components.insert(name.substr(0, name.size() - suffix.size()));
    }
  }
  return components;
}

int app_context(const Mpi& mpi) {
  int (*get_attribute)(Handle communicator, int key, int** value, int* found) =
      mpi.library.symbol("MPI_Comm_get_attr");
  constexpr int mpi_appnum = 4;
  int* number = nullptr;
  int found = 0;
  get_attribute(mpi.world, mpi_appnum, &number, &found);
  return found != 0 ? *number : 0;
}

}  // namespace

Variables current_variables() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::size_t equals = text.find('=');
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

Json describe_state(const Mpi& mpi, const Json& questions, const Variables& variables) {
  const Selection selection = selection_so_far(mpi.library);
  for (const Json& framework : questions.at("late_frameworks")) {
    register_framework(mpi.library, framework);
  }
  HeldParameters held = held_parameters(mpi.library);
  for (const char* name : raised_parameters) {
    held.erase(name);
  }
  return {{"context", app_context(mpi)},
          {"pml", selection.pml},
          {"mtl", selection.mtl},
          {"btls", selection.btls},
          {"collectives", selection.collectives},
          {"components", loaded_components(held)},
          {"parameters", describe_parameters(held, questions, variables)},
          {"variables", describe_variables(questions, variables)},
          {"files", describe_files(held)}};
}

}  // namespace amca::rank
