#include "launcher/dialects/forwarder.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "launcher/os/failure.hpp"
#include "launcher/sources/command_line_settings.hpp"
#include "launcher/sources/wildcards.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
Forwarder::Forwarder(const MpirunLine& line, const Traits& traits, const Environment& environment)
    : environment_(environment),
      traits_(traits),
      keeps_app_file_(line.keeps_app_file),
      contexts_(line.contexts.size()) {
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    contexts_[i].empty = line.contexts[i].program.empty() && contexts_.size() > 1;
    if (traits.x_reaches_all_contexts && i > 0) {
      contexts_[i].names = contexts_.front().names;
    }
    for (const Setting& setting : variables_of(line.contexts[i], traits, environment)) {
      std::ranges::move(names_of(setting, environment),
                        std::inserter(contexts_[i].names, contexts_[i].names.end()));
    }
    typed_.insert(contexts_[i].names.begin(), contexts_[i].names.end());
  }
  in_use_ = traits.x_excludes_env_list && line.find(Role::variable) != nullptr;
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
  if (!list_.empty()) {
    changes[std::string(traits_.env_list_beside_x)] = list_;
  }
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    line.add_to_context(i, std::move(contexts_[i].added));
  }
}

}  // namespace amca
