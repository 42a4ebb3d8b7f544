#include "launcher/verify/unused.hpp"

#include "paramsets/releases/frameworks.hpp"
#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

std::string component_of(const std::string& parameter) {
  const Framework* framework = framework_of(parameter);
  return framework == nullptr ? "" : std::string(framework->component_of(parameter));
}

bool is_other_pmls(std::string_view framework, std::string_view component, const State& state) {
  if (framework == "pml") {
    return !component.empty() && has_word("cm ob1 ucx", component) && component != state.pml;
  }
  return (has_word("bml btl", framework) && state.pml != "ob1") ||
         (framework == "mtl" && state.pml != "cm");
}

}  // namespace

Traffic::Traffic(const std::vector<Link>& links, bool job_ended_well) : is_known(job_ended_well) {
  for (const Link& link : links) {
    (link.is_within_host() ? within_hosts : between_hosts) = true;
    is_known &= !link.transport.empty();
    over_tcp |= link.medium == "tcp";
    for (const std::string_view transport : split(link.transport, ",")) {
      transports.emplace(transport);
    }
  }
}

std::optional<Unused> why_not_started(const std::string& parameter, const State& state) {
  const std::string framework(first_word(parameter));
  const std::string component = component_of(parameter);
  if (is_other_pmls(framework, component, state)) {
    // The list of BTLs also serves one-sided communication.
    return Unused{"the job uses pml " + state.pml, parameter == "btl"};
  }
  if (component.empty()) {
    return std::nullopt;
  }
  if (framework == "mtl" && component != state.mtl) {
    return Unused{"the job uses mtl " + state.mtl};
  }
  const bool started = framework == "btl" ? state.btls.contains(component)
                                          : state.components.contains(framework + "_" + component);
  return started ? std::nullopt
                 : std::optional(Unused{framework + " " + component + " did not start"});
}

std::optional<Unused> why_unused(const std::string& parameter, const State& state,
                                 const Traffic& traffic) {
  const std::string_view framework = first_word(parameter);
  const std::string component = component_of(parameter);
  const bool is_network =
      framework == "btl" && state.pml == "ob1" && !component.empty() && component != "self";
  const std::string transport = transport_name(component);
  if (is_network && traffic.is_known && !traffic.transports.contains(transport)) {
    const bool is_sm = has_word("sm smcuda", transport);
    if (is_sm && !traffic.within_hosts) {
      return Unused{"no host has two ranks", true};
    }
    if (!is_sm && !traffic.between_hosts) {
      return Unused{"all ranks are on one host", true};
    }
    return Unused{"the traffic goes through " + join(traffic.transports, " and ")};
  }
  if (auto unused = why_not_started(parameter, state)) {
    return unused;
  }
  // A program's other communicators may be served by other components.
  if (framework == "coll" && !component.empty() && !has_word("inter self", component) &&
      !has_word(join(state.collectives, " "), component)) {
    return Unused{"MPI_COMM_WORLD does not use coll " + component, true};
  }
  return std::nullopt;
}

}  // namespace amca::verify
