#include "launcher/forwarder.hpp"

#include <utility>

#include "launcher/command_line_settings.hpp"

namespace amca {
namespace {

void add_names_of(const Setting& setting, const Environment& environment,
                  std::unordered_set<std::string>& names) {
  const std::string& name = setting.name;
  if (setting.kind != Kind::forwarded || !name.ends_with('*')) {
    names.insert(name);
    return;
  }
  for (const auto& variable : environment.starting_with(name.substr(0, name.size() - 1))) {
    names.emplace(variable.name);
  }
}

}  // namespace

Forwarder::Forwarder(const MpirunLine& line, Generation generation, const Environment& environment)
    : contexts_(line.contexts.size()) {
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    contexts_[i].empty = line.contexts[i].program.empty() && contexts_.size() > 1;
    // Open MPI 5 gives the first context's variables to all.
    if (generation == Generation::v5 && i > 0) {
      contexts_[i].names = contexts_.front().names;
    }
    for (const Setting& setting : variables_of(line.contexts[i], generation, environment)) {
      add_names_of(setting, environment, contexts_[i].names);
    }
  }
}

void Forwarder::forward(const std::string& name, const std::optional<std::string>& value,
                        int only_context) {
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    Context& context = contexts_[i];
    const bool meant = only_context == whole_job || std::cmp_equal(only_context, i);
    if (meant && !context.empty && context.names.insert(name).second) {
      context.added.push_back({{"-x", value ? name + "=" + *value : name}, "x", Role::variable});
    }
  }
}

void Forwarder::add_to(MpirunLine& line) && {
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    line.add_to_context(i, std::move(contexts_[i].added));
  }
}

}  // namespace amca
