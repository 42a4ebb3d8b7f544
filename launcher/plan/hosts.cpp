#include "launcher/plan/hosts.hpp"

#include <algorithm>

#include "launcher/command_line/srun_line.hpp"
#include "launcher/placement/host_lists.hpp"
#include "launcher/plan/network.hpp"
#include "paramsets/releases/policies.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Ranks fill the hosts in order, so the first two tell all that matters here.
struct FirstHosts {
  std::string first;  // "localhost" for this host
  std::string second;
  std::optional<long> slots_of_first = 0;
};

// Nothing where exclusions or relative names such as +n1 choose among hosts given elsewhere.
std::optional<FirstHosts> first_of(const std::vector<HostSlots>& offer) {
  FirstHosts hosts;
  for (const auto& [written, slots] : offer) {
    if (written.find_first_of("^!+") != std::string::npos) {
      return std::nullopt;
    }
    std::string name = written.substr(written.find('@') + 1);
    if (hosts.second.empty() && name != hosts.first && is_this_host(name)) {
      name = "localhost";
    }
    if (hosts.first.empty() || name == hosts.first) {
      hosts.first = name;
      hosts.slots_of_first = slots && hosts.slots_of_first
                                 ? std::optional(*hosts.slots_of_first + *slots)
                                 : std::nullopt;
    } else if (hosts.second.empty()) {
      hosts.second = name;
    }
  }
  return hosts;
}

// The value of the parameter whose name ends so, in any release; empty if there is none.
std::string_view value_of(std::span<const Resolved> settings, std::string_view ending) {
  const auto found = std::ranges::find_if(settings, [&](const Resolved& setting) {
    const Entry& entry = setting.winner;
    return entry.is_parameter() && entry.effect != Effect::none && entry.name.ends_with(ending);
  });
  return found == settings.end() ? std::string_view() : found->winner.value;
}

// The site's default hostfile is usually there and empty.
std::optional<std::vector<HostSlots>> default_hosts(std::span<const Resolved> settings,
                                                    const Catalog& catalog) {
  if (const std::string_view list = value_of(settings, "rte_default_dash_host"); !list.empty()) {
    return hosts_in_list(list);
  }
  if (const std::string_view file = value_of(settings, "rte_default_hostfile"); !file.empty()) {
    return file == "none" ? std::vector<HostSlots>() : hosts_in_file(std::string(file));
  }
  const Parameter* file = catalog.find({}, default_hostfile.name_in(catalog.release()));
  return file == nullptr ? std::vector<HostSlots>()
                         : hosts_in_file(file->default_value).value_or(std::vector<HostSlots>());
}

std::optional<std::vector<HostSlots>> hosts_on_offer(const MpirunLine& line,
                                                     std::span<const Resolved> settings,
                                                     const Catalog& catalog) {
  // Beside a hostfile, -H chooses among the file's hosts.
  const Role role = line.find(Role::hosts) != nullptr ? Role::hosts : Role::hostfile;
  if (line.find(role) == nullptr) {
    return default_hosts(settings, catalog);
  }
  std::vector<HostSlots> offer;
  for (const AppContext& context : line.contexts) {
    for (const MpirunOption& option : context.options) {
      if (option.role != role) {
        continue;
      }
      const auto hosts = option.name.ends_with("file") ? hosts_in_file(option.argument())
                                                       : hosts_in_list(option.argument());
      if (!hosts || option.name.starts_with("add-")) {
        return std::nullopt;
      }
      offer.insert(offer.end(), hosts->begin(), hosts->end());
    }
  }
  return offer;
}

Spread spread_over(const FirstHosts& hosts, const MpirunLine& line, std::string_view mapping,
                   bool may_oversubscribe) {
  if (hosts.second.empty()) {
    return Spread::one_host;
  }
  const int ranks = line.ranks();
  const bool by_node = lower(mapping.substr(0, mapping.find(':'))) == "node";
  // Where it may oversubscribe, Open MPI 5 puts more ranks on the first host than it has slots.
  const bool keeps_to_slots = !may_oversubscribe && hosts.slots_of_first;
  if (ranks == 0 || (ranks > 1 && (by_node || (keeps_to_slots && ranks > *hosts.slots_of_first)))) {
    return Spread::several_hosts;
  }
  const bool fills_in_order = mapping.empty() || has_word("slot core", mapping);
  return ranks == 1 ||
                 (fills_in_order && ranks <= hosts.slots_of_first && line.contexts.size() == 1)
             ? Spread::one_host
             : Spread::perhaps_several_hosts;
}

// Which of the allocation's hosts the job takes is up to the resource manager.
std::optional<Spread> spread_in_allocation(const Environment& environment) {
  if (const auto count = to_int(environment.get("SLURM_JOB_NUM_NODES"))) {
    return *count > 1 ? Spread::perhaps_several_hosts : Spread::one_host;
  }
  for (const std::string_view name :
       {"SLURM_JOB_ID", "SLURM_JOBID", "PBS_JOBID", "LSB_JOBID", "PE_HOSTFILE", "FLUX_URI"}) {
    if (environment.find(name)) {
      return Spread::unknown;
    }
  }
  return std::nullopt;
}

// srun takes fewer nodes than it was asked for only where it has fewer tasks.
Spread spread_of_srun(const Request& request, std::optional<Spread> allocation) {
  const std::string nodes = srun_option(request, "nodes");
  const int least = to_int(nodes.substr(0, nodes.find('-'))).value_or(0);
  if (nodes == "1" || srun_option(request, "ntasks") == "1") {
    return Spread::one_host;
  }
  return least > 1 ? Spread::several_hosts : allocation.value_or(Spread::unknown);
}

// The mapping in the words of --map-by, or else the name of the option that gives it.
std::string mapping_of(const MpirunLine& line, std::span<const Resolved> settings) {
  const MpirunOption* option = line.find(Role::mapping);
  if (option == nullptr) {
    return std::string(value_of(settings, "_mapping_policy"));
  }
  return option->name.starts_with("map") ? option->argument() : std::string(option->name);
}

}  // namespace

std::string srun_option(const Request& request, std::string_view name) {
  const SlurmLine line = parse_slurm_line(request.command, [](const std::string&) { return true; });
  if (line.components.size() != 1) {
    return {};
  }
  const auto& options = line.components.front().options;
  const auto found = options.find(name);
  return found == options.end() ? "" : std::string(found->second);
}

Hosts find_hosts(const Request& request, const MpirunLine& line, std::span<const Resolved> settings,
                 const Catalog& catalog, const Environment& environment) {
  if (request.sets_only || request.dialect == Dialect::environment) {
    return {};
  }
  const std::optional<Spread> allocation = spread_in_allocation(environment);
  if (request.dialect == Dialect::srun) {
    return {spread_of_srun(request, allocation)};
  }
  const std::string mapping = mapping_of(line, settings);
  const auto offer = hosts_on_offer(line, settings, catalog);
  const auto known = offer ? first_of(*offer) : std::nullopt;
  const bool names_hosts = has_word("rankfile rf seq", policy_object(mapping)) ||
                           !value_of(settings, "_rankfile").empty() ||
                           !value_of(settings, "rank_file_path").empty();
  // `amca explain` without a command says nothing of the hosts.
  const bool has_program = !line.contexts.empty() && !line.contexts.front().program.empty();
  if (!known || names_hosts || (offer->empty() && !has_program)) {
    return {};
  }
  const FirstHosts& hosts = *known;
  if (hosts.first.empty() && allocation) {
    const bool fills_it = *allocation == Spread::perhaps_several_hosts && line.ranks() == 0;
    return {fills_it ? Spread::several_hosts : *allocation};
  }
  if (hosts.first.empty()) {
    return {Spread::one_host, true};
  }
  const bool may_oversubscribe = line.find(Role::oversubscription) != nullptr ||
                                 has_qualifier(mapping, "over") ||
                                 !value_of(settings, "_oversubscribe").empty();
  Hosts found{spread_over(hosts, line, mapping, may_oversubscribe),
              hosts.first == "localhost" && hosts.second.empty()};
  // A resource manager hands the whole environment to the daemons that it starts.
  if (!allocation || has_word("rsh ssh", value_of(settings, "plm"))) {
    const bool first_is_remote = hosts.first != "localhost";
    const bool reaches_second = found.spread != Spread::one_host;
    found.reached_by_ssh = first_is_remote ? hosts.first : (reaches_second ? hosts.second : "");
  }
  return found;
}

}  // namespace amca
