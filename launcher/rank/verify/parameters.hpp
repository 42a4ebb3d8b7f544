#pragma once

#include <map>
#include <string>
#include <vector>

#include "launcher/rank/mpi.hpp"

namespace amca::rank {

struct HeldParameter {
  std::string value;
  std::string type;
  std::string source;  // "default", "environment" or "PATH:LINE"
  std::vector<std::string> synonyms;
};

using HeldParameters = std::map<std::string, HeldParameter>;

// Every parameter of the components that are loaded now, under its main name. MPI_T would not give
// the sources, and would first load every other component.
HeldParameters held_parameters(const Library& library);

// Makes Open MPI read the parameters of a framework that it opens only when a program needs it.
void register_framework(const Library& library, const std::string& name);

}  // namespace amca::rank
