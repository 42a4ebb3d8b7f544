#pragma once

#include <optional>
#include <string>
#include <vector>

#include "paramsets/model/diagnostic.hpp"
#include "paramsets/model/setting.hpp"
#include "paramsets/text/text.hpp"

namespace amca {

enum class Effect : std::uint8_t {
  applied,
  folded,  // carried by one word of another parameter's value
  none,    // this version has nothing that does the same
  idle,    // delivered, but another setting or the build keeps it from doing anything
};

constexpr std::string_view effect_name(Effect effect) {
  constexpr std::array<std::string_view, 4> names = {"applied", "folded", "none", "idle"};
  return names.at(static_cast<std::size_t>(effect));
}

// How the name as written relates to the parameter.
enum class Spelling : std::uint8_t {
  main,
  synonym,    // or long name; inside Open MPI it beats the main name, whatever its source
  shorthand,  // such as rmaps_base_bynode
  copy,       // a copy for a second project, as the launcher's own --mca makes
};

// A setting in the terms of the installation at hand.
struct Entry {
  Setting written;
  std::size_t rank = 0;  // the higher wins
  Project project = Project::ompi;
  std::string name;
  std::string value;
  bool renamed = false;  // the bare launcher would have ignored it as written
  Spelling spelling = Spelling::main;
  Effect effect = Effect::applied;
  bool as_inherited = false;  // its variable stays in the environment exactly as it is
  bool is_ignored = false;  // this release has it under another name only, and nothing applies that
  Diagnostics remarks{};    // worth saying only if this entry wins

  [[nodiscard]] Source source() const { return written.origin.source; }
  [[nodiscard]] bool is_parameter() const { return written.kind == Kind::parameter; }

  // Takes back the translation, for a setting that the launcher ignores and amca does not apply.
  void ignore() {
    project = written.project.value_or(Project::ompi);
    name = written.name;
    value = written.value;
    effect = Effect::none;
    is_ignored = true;
    remarks.clear();
  }

  // The environment variable that carries it.
  [[nodiscard]] std::string variable() const {
    return is_parameter() ? concat({variable_prefix(project), name}) : name;
  }
};

// One parameter or variable after merging.
struct Resolved {
  Entry winner;
  std::vector<Entry> overridden{};  // highest first
  std::optional<Entry> enforced{};  // the line of Open MPI's files that beats the winner after all

  // Whether amca hands the winner to the job.
  [[nodiscard]] bool is_delivered() const {
    return (winner.effect == Effect::applied || winner.effect == Effect::idle) &&
           !is_ompi_file(winner.source());
  }
};

}  // namespace amca
