#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "launcher/command_line/options.hpp"
#include "launcher/installation/installation.hpp"
#include "paramsets/sets/caller.hpp"

namespace amca {

// How settings are handed over.
enum class Dialect : std::uint8_t {
  mpirun,
  srun,
  environment,  // any other command, or a shell: variables are all there is
};

// What the user asked for.
struct Request {
  Options options;
  Dialect dialect = Dialect::environment;
  std::vector<std::string> command{};  // as typed, from the launcher's name on
  bool standing_in = false;            // the launcher was not named, so its options are amca's
  bool sets_only = false;              // for `check`: nothing is inherited
  SectionSurvey* survey = nullptr;     // for `check`: which sections of the sets to take
  bool parameters_only = false;  // for a program without MPI: the sets' plain variables stay out
};

bool is_mpirun_name(const std::string& word);
bool is_srun_name(const std::string& word);
bool is_launcher_name(const std::string& word);

// The same, but only for the names that packages give their launchers.
bool is_packaged_launcher(const std::string& word);

// `amca mpirun ...`, `amca srun ...` or `amca -n 2 ...`. Throws Failure for anything else.
Request launch_request(Options options);

// `amca exec` and `amca env`.
Request exec_request(Options options);

// The installation that will run the request.
Installation installation_for(const Request& request, const Environment& environment);

// The installation that --from, --launcher or PATH names.
Installation installation_to_inspect(const Options& options, const std::vector<fs::path>& from,
                                     const Environment& environment);

}  // namespace amca
