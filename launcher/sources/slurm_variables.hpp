#pragma once

#include <vector>

#include "launcher/os/environment.hpp"
#include "paramsets/model/entry.hpp"

// Slurm puts parameters of its own into a job's environment. They are nobody's settings: they stay
// there as they are, outrank no set, and belong in no record.
namespace amca {

// Takes what is Slurm's out of the inherited settings.
void set_slurms_variables_aside(std::vector<Setting>& inherited, const Environment& environment);

// Where amca is to replace the srun arguments that Slurm gave mpirun, adds them to the new value.
void keep_slurms_arguments(std::vector<Resolved>& settings, const Environment& environment);

}  // namespace amca
