#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace amca {

// The three code bases that read MCA parameters, each under its own prefix.
enum class Project : std::uint8_t { ompi, prte, pmix };
constexpr std::array<Project, 3> all_projects = {Project::ompi, Project::prte, Project::pmix};

std::string_view project_name(Project project);
std::string_view variable_prefix(Project project);

// The project whose prefix, such as OMPI_MCA_, starts `variable`.
std::optional<Project> project_of_variable(std::string_view variable);

// Where a setting was given, lowest rank first. The two kinds of option share one rank.
enum class Source : std::uint8_t {
  ompi_file,     // the installation's own
  default_set,   // AMCA_SETS
  user_file,     // ~/.openmpi/mca-params.conf and its like
  user_default,  // an exported variable or a line of a user_file, where a set has the same name
  outer_amca,
  am_set,
  tune_set,
  environment,
  amca_option,
  launcher_option,
  override_file,
};

struct Origin {
  Source source = Source::amca_option;
  std::string file;
  int line = 0;
  bool is_private = false;  // other users cannot read it there, so no command line may show it
  bool is_record = false;   // the file repeats a past launch, with all that was in force for it

  bool operator==(const Origin&) const = default;
};

// "path:line", "command line" and so on.
std::string describe(const Origin& origin);

bool is_set(Source source);
bool is_option(Source source);
bool is_inherited(Source source);

// Open MPI applies its own files on each node; amca only reads them.
bool is_ompi_file(Source source);

// What would have run without amca must run with it, so a fault here is never an error.
bool faults_only_warn(Source source);

enum class Kind : std::uint8_t {
  parameter,
  variable,           // -x NAME=VALUE
  forwarded,          // -x NAME
  launcher_variable,  // --launcher-env NAME=VALUE
};

constexpr int whole_job = -1;

// One setting, as it was written.
struct Setting {
  Kind kind = Kind::parameter;
  std::optional<Project> project;  // only where a flag or prefix fixed it
  std::string name;
  std::string value;
  Origin origin;
  int context = whole_job;
  bool extends_callers_value = false;  // as in `export PATH=/site/bin:$PATH`
  bool removes = false;                // `name -= a,b`, whose value is kept as the exclusion "^a,b"

  bool operator==(const Setting&) const = default;
};

// The environment variable that spells `setting` as it was written.
std::string written_variable(const Setting& setting);

}  // namespace amca
