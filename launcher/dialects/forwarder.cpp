#include "launcher/dialects/forwarder.hpp"

#include <algorithm>
#include <utility>

#include "launcher/os/failure.hpp"
#include "launcher/sources/command_line_settings.hpp"
#include "paramsets/text/text.hpp"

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
    : environment_(environment),
      generation_(generation),
      keeps_app_file_(line.keeps_app_file),
      contexts_(line.contexts.size()) {
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    contexts_[i].empty = line.contexts[i].program.empty() && contexts_.size() > 1;
    // Open MPI 5 gives the first context's variables to all.
    if (generation == Generation::v5 && i > 0) {
      contexts_[i].names = contexts_.front().names;
    }
    for (const Setting& setting : variables_of(line.contexts[i], generation, environment)) {
      add_names_of(setting, environment, contexts_[i].names);
    }
    typed_.insert(contexts_[i].names.begin(), contexts_[i].names.end());
  }
  // Open MPI 4 refuses any -x beside the user's or the site's env list.
  in_use_ = generation != Generation::v5 && line.find(Role::variable) != nullptr;
}

void Forwarder::forward(const std::string& name, const std::optional<std::string>& value,
                        int only_context) {
  in_use_ = true;
  const auto has_it = [&](const Context& context) { return context.names.contains(name); };
  if (keeps_app_file_ && only_context == whole_job && !std::ranges::all_of(contexts_, has_it)) {
    if (!forward_in_list(name, value.value_or(environment_.get(name)))) {
      throw Failure("cannot give the contexts of a private app file " + quote(name) +
                    ", whose value has a ';'; put its -x into that file");
    }
    return;
  }
  if (keeps_app_file_) {
    return;  // a context's own values are in the file
  }
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    Context& context = contexts_[i];
    const bool meant = only_context == whole_job || std::cmp_equal(only_context, i);
    if (meant && !context.empty && context.names.insert(name).second) {
      context.added.push_back({{"-x", value ? name + "=" + *value : name}, "x", Role::variable});
    }
  }
}

bool Forwarder::forward_in_list(const std::string& name, std::string_view value) {
  if (value.find(';') != std::string_view::npos) {
    return false;
  }
  in_use_ = true;
  list_ += concat({list_.empty() ? "" : ";", name, "=", value});
  return true;
}

void Forwarder::add_to(MpirunLine& line, EnvironmentChanges& changes) && {
  // Open MPI 4 keeps the -x lines of its files in the second list, and takes that one beside -x.
  if (!list_.empty()) {
    changes[generation_ == Generation::v5 ? "OMPI_MCA_mca_base_env_list"
                                          : "OMPI_MCA_mca_base_env_list_internal"] = list_;
  }
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    line.add_to_context(i, std::move(contexts_[i].added));
  }
}

}  // namespace amca
