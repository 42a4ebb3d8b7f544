#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace amca::rank {

using Json = nlohmann::json;

// Sends the object `report` to the amca that started the job, where a ReportReader takes it. This
// needs no MPI, so it works before MPI_Init and when the network does not.
void send_report(const Json& report);

std::string host_name();

}  // namespace amca::rank
