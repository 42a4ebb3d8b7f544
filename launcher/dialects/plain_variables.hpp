#pragma once

#include "launcher/dialects/dialects.hpp"
#include "launcher/dialects/forwarder.hpp"
#include "launcher/os/privacy.hpp"

namespace amca {

// Has mpirun give the ranks the plain variables among `handover`'s exports. Call it after all else
// has been given to `forwarder`.
void forward_plain_variables(const Handover& handover, Privacy& privacy, Forwarder& forwarder,
                             EnvironmentChanges& changes);

}  // namespace amca
