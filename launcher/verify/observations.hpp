#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

// What the ranks reported (launcher/rank/verify/), with no judgement yet.
namespace amca::verify {

using Names = std::vector<std::string>;

// One rank of each host reports it, before MPI_Init.
struct Host {
  std::string name;
  std::string version{};
  std::string library{};
  std::string cores{};                        // that the job may use, as in "0-3,8"
  std::map<std::string, Names> interfaces{};  // with their addresses
  Names infiniband{};                         // the active ports
};

struct HeldParameter {
  std::optional<std::string> value;  // nothing where no loaded component has the parameter
  std::string type{};
  std::string source{};                    // "default", "environment" or "PATH:LINE"
  std::optional<std::string> inherited{};  // what the rank's environment says
};

// How a rank is set up after MPI_Init. Most ranks of a job share one.
struct State {
  int context = 0;
  std::string pml;
  std::string mtl;
  std::set<std::string> btls;
  Names collectives;
  std::set<std::string> components;  // the loaded ones, as FRAMEWORK_COMPONENT
  std::map<std::string, HeldParameter> parameters;
  std::map<std::string, std::string> variables;  // a secret one has its digest
  std::map<std::string, std::string> files;      // digests by parameter; empty if unreadable
};

struct Rank {
  std::size_t host;
  std::string state;  // see Observations::state_of
  std::string cpus;
  std::string cores;
};

struct Measurement {
  int from;
  int to;
  double latency_us;
  double bandwidth_mb_s;
  Names btls;        // that Open MPI chose for this peer
  Names interfaces;  // on which TCP carried the data
  Names ports;       // the RDMA ports that were busy meanwhile
};

// The hosts on which some rank has one state.
struct Group {
  const State* state;
  std::vector<std::size_t> hosts;
};

class Observations {
 public:
  // Throws a JSON exception for a report that lacks something.
  void add(const nlohmann::json& report);

  // Whether every rank of the job has told its state.
  [[nodiscard]] bool is_complete() const;

  // In the order of their first ranks.
  [[nodiscard]] std::vector<Group> groups() const;

  // Null where the report is missing.
  [[nodiscard]] const State* state_of(const Rank& rank) const;

  // As in "n[001-512]".
  [[nodiscard]] std::string name_hosts(const std::vector<std::size_t>& indices) const;

  std::size_t size = 0;  // of MPI_COMM_WORLD
  std::vector<Host> hosts;
  std::map<int, Rank> ranks;
  std::size_t repeated_ranks = 0;  // reports under a number that another rank has too
  std::vector<Measurement> measurements;
  std::map<int, int> waits;  // the peer for which each rank last waited long
  std::map<std::string, std::vector<std::size_t>> errors;  // the hosts for each message

 private:
  std::size_t host_index(const std::string& name);

  std::unordered_map<std::string, std::size_t> host_indices_;
  std::unordered_map<std::string, State> states_;
};

}  // namespace amca::verify
