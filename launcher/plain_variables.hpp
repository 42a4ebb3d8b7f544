#pragma once

#include "launcher/dialects.hpp"
#include "launcher/forwarder.hpp"
#include "launcher/privacy.hpp"

namespace amca {

// Has mpirun give the ranks the plain variables among `handover`'s exports. Call it after all else
// has been given to `forwarder`.
void forward_plain_variables(const Handover& handover, Privacy& privacy, Forwarder& forwarder,
                             EnvironmentChanges& changes);

}  // namespace amca
