#include "launcher/rank/verify/verify.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>

#include "launcher/rank/verify/cpus.hpp"
#include "launcher/rank/verify/host.hpp"
#include "launcher/rank/verify/links.hpp"
#include "launcher/rank/verify/selection.hpp"
#include "launcher/rank/verify/state.hpp"
#include "launcher/verify/digest.hpp"

namespace amca::rank {
namespace {

// Whether no other rank of this job and host has claimed `subject`. A name in Linux's abstract
// socket namespace has one owner and goes with its process, so this needs neither MPI nor a file.
bool is_first_to_claim(const std::string& subject, const Json& questions) {
  const std::string name =
      "amca-" + verify::digest_of(questions.at("job").dump() + host_name() + " " + subject);
  sockaddr_un address{.sun_family = AF_UNIX};
  name.copy(&address.sun_path[1], name.size());
  const int claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  return bind(claim, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 ||
         errno != EADDRINUSE;
}

// From "Open MPI v5.0.3, package: ...".
std::string version_of(const Library& library) {
  int (*get_version)(char* text, int* length) = library.symbol("MPI_Get_library_version");
  std::array<char, 8192> text{};
  int length = 0;
  get_version(text.data(), &length);
  const std::string banner = text.data();
  const std::size_t start = banner.find(" v") + 2;
  return banner.substr(start, banner.find(',') - start);
}

void report_host(const Mpi& mpi) {
  Json interfaces = Json::object();
  for (const auto& [interface, address] : interface_addresses()) {
    interfaces[interface].push_back(address);
  }
  Json infiniband = Json::array();
  for (const Port& port : active_ports()) {
    if (port.is_infiniband) {
      infiniband.push_back(port.name);
    }
  }
  send_report({{"kind", "host"},
               {"host", host_name()},
               {"version", version_of(mpi.library)},
               {"library", mpi.library.path()},
               {"cores", cpu_list(cores_of(available_cpus()))},
               {"interfaces", interfaces},
               {"infiniband", infiniband}});
}

}  // namespace

void verify_job(const Mpi& mpi, const Json& questions) {
  if (is_first_to_claim("host", questions)) {
    report_host(mpi);
  }
  const Variables variables = current_variables();
  watch_selection();
  mpi.init(nullptr, nullptr);

  Json state = describe_state(mpi, questions, variables);
  const std::string state_id =
      verify::digest_of(state.dump(-1, ' ', true, Json::error_handler_t::replace));
  if (is_first_to_claim(state_id, questions)) {
    state.update({{"kind", "state"}, {"id", state_id}});
    send_report(state);
  }
  const Cpus cpus = bound_cpus();
  send_report({{"kind", "rank"},
               {"rank", mpi.rank()},
               {"size", mpi.size()},
               {"host", host_name()},
               {"cpus", cpu_list(cpus)},
               {"cores", cpu_list(cores_of(cpus))},
               {"state", state_id}});

  measure_links(mpi);
  mpi.finalize();
}

}  // namespace amca::rank
