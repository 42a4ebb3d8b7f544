#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "launcher/os/environment.hpp"

// Under the name srun, amca sees every step of every job, and most are none of its business.
namespace amca {

enum class SrunStep : std::uint8_t {
  not_a_launch,  // a question such as --version, an interactive shell, or an mpirun's daemons
  without_mpi,   // Slurm offers its tasks no MPI plugin
  maybe_mpi,     // the site's default plugin is offered to every program
  mpi,           // the user asked for a plugin
};

SrunStep kind_of_step(const std::vector<std::string>& argv, const Environment& environment);

// The path of the srun that a link to amca stands for. Throws Failure.
std::string srun_behind_link(const Environment& environment);

}  // namespace amca
