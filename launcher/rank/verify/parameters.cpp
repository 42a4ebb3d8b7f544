#include "launcher/rank/verify/parameters.hpp"

#include <cstdlib>
#include <string_view>

namespace amca::rank {
namespace {

// Removes the text up to the next ':' from `line`, and gives it.
std::string_view take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find(':'));
  line.remove_prefix(std::min(line.size(), field.size() + 1));
  return field;
}

std::string between(std::string_view opening, std::string_view text, char closing) {
  const bool enclosed =
      text.size() > opening.size() && text.starts_with(opening) && text.ends_with(closing);
  return std::string(enclosed ? text.substr(opening.size(), text.size() - opening.size() - 1)
                              : text);
}

// The lines are those of `ompi_info --parsable`: mca:FRAMEWORK:COMPONENT:param:NAME:KEY:TEXT.
void read_line(std::string_view line, HeldParameters& parameters) {
  for (int skipped = 0; skipped < 4; ++skipped) {
    take_field(line);
  }
  const std::string name(take_field(line));
  const std::string_view key = take_field(line);
  if (key == "value") {
    const bool quoted = line.find(':') != std::string_view::npos;
    parameters[name].value = quoted ? between("\"", line, '"') : std::string(line);
  } else if (key == "type") {
    parameters[name].type = line;
  } else if (key == "source") {
    parameters[name].source = between("file (", line, ')');
  } else if (key == "synonym" && take_field(line) == "name") {
    parameters[name].synonyms.emplace_back(line);
  } else if (key == "synonym_of") {
    parameters.erase(name);
  }
}

}  // namespace

HeldParameters held_parameters(const Library& library) {
  int (*count)() = library.symbol("mca_base_var_get_count");
  int (*dump)(int index, char*** lines, int format) = library.symbol("mca_base_var_dump");
  constexpr int parsable = 1;

  HeldParameters parameters;
  for (int index = 0; index < count(); ++index) {
    char** lines = nullptr;
    if (dump(index, &lines, parsable) != 0) {
      continue;  // its component has been closed
    }
    for (char** line = lines; *line != nullptr; ++line) {
      read_line(*line, parameters);
      std::free(*line);
    }
    std::free(static_cast<void*>(lines));
  }
  return parameters;
}

void register_framework(const Library& library, const std::string& name) {
  int (*register_it)(void* framework, int flags) = library.symbol("mca_base_framework_register");
  if (void* framework = library.find("ompi_" + name + "_base_framework").address) {
    register_it(framework, 0);
  }
}

}  // namespace amca::rank
