#include "launcher/sources/slurm_variables.hpp"

#include <algorithm>

#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Since 23.11. It lets the srun that starts mpirun's daemons use all of the job's resources.
constexpr std::string_view arguments_parameter = "plm_slurm_args";
constexpr std::string_view slurms_argument = "--external-launcher";

// Since 24.11. Omni-Path needs one such key for each job step.
constexpr std::string_view key_parameter = "orte_precondition_transports";

}  // namespace

void set_slurms_variables_aside(std::vector<Setting>& inherited, const Environment& environment) {
  std::erase_if(inherited, [&](const Setting& setting) {
    return setting.origin.source == Source::environment &&
           ((setting.name == arguments_parameter && trim(setting.value) == slurms_argument) ||
            (setting.name == key_parameter && environment.find("SLURM_JOB_ID")));
  });
  for (Setting& setting : inherited) {
    if (setting.name == arguments_parameter && has_word(setting.value, slurms_argument)) {
      std::vector<std::string_view> words = split(setting.value, " ");
      std::erase(words, slurms_argument);
      setting.value = join(words, " ");
    }
  }
}

void keep_slurms_arguments(std::vector<Resolved>& settings, const Environment& environment) {
  const auto has_slurms_argument = [&](Project project) {
    return has_word(environment.get(concat({variable_prefix(project), arguments_parameter})),
                    slurms_argument);
  };
  for (Resolved& setting : settings) {
    std::string& value = setting.winner.value;
    if (setting.winner.name == arguments_parameter && setting.is_delivered() &&
        !has_word(value, slurms_argument) &&
        std::ranges::any_of(all_projects, has_slurms_argument)) {
      value.append(value.empty() ? "" : " ").append(slurms_argument);
    }
  }
}

}  // namespace amca
