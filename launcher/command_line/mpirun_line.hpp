#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "launcher/command_line/mpirun_options.hpp"
#include "paramsets/model/diagnostic.hpp"
#include "paramsets/sets/directives.hpp"

namespace amca {

struct MpirunOption {
  std::vector<std::string> words;  // as they will be passed on
  std::string_view name{};
  Role role = Role::other;

  // The first argument, or nothing.
  [[nodiscard]] std::string argument() const;
};

struct AppContext {
  std::vector<MpirunOption> options;
  std::vector<std::string> program;  // with its arguments, and any "--" before it
};

// An mpirun command, less the options that amca takes over.
struct MpirunLine {
  std::vector<AppContext> contexts;

  // With --app, `contexts` are the file's and this is the command line. It is passed on for as long
  // as the two say the same.
  std::optional<AppContext> as_typed;

  // The app file has values that other users cannot read, so its contexts must stay in it.
  bool keeps_app_file = false;

  Directives directives;  // each setting has the context that it stood in
  Diagnostics diagnostics;

  // The last such option in any context.
  [[nodiscard]] const MpirunOption* find(Role role) const;

  // The options of each context, and those of the command line that names an app file.
  std::vector<std::vector<MpirunOption>*> option_lists();

  // The ranks that -n asks for in all contexts.
  [[nodiscard]] int ranks() const;

  // Adds `name argument`. Open MPI 5 reads only one such option, so where the user has given one
  // too, the two arguments are joined by `separator`; without one, the user's stands.
  void add_for_job(std::string_view name, const std::string& argument, std::string_view separator);
  void add_to_context(std::size_t context, std::vector<MpirunOption> options);

  // Everything after the launcher's name. Throws Failure.
  [[nodiscard]] std::vector<std::string> words() const;
};

// Takes the words after the launcher's name. Throws Failure.
MpirunLine parse_mpirun_line(std::span<const std::string> words, const Release& release,
                             Source source);

// Adds one app context, which is all of `words`, to `line`.
void parse_app_context(std::span<const std::string> words, const Release& release,
                       const Origin& origin, MpirunLine& line);

}  // namespace amca
