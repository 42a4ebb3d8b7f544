#pragma once

#include <string>
#include <vector>

#include "launcher/verify/observations.hpp"
#include "paramsets/model/diagnostic.hpp"

namespace amca::verify {

struct Speed {
  double latency_us;
  double bandwidth_mb_s;
};

// A measured path between two ranks. An empty text was not observed.
struct Link {
  std::size_t from;  // hosts, which are the same for a link within one
  std::size_t to;
  std::string transport;  // in Open MPI 5's words
  std::string medium{};   // "tcp", "rdma" or "memory"
  std::string device{};
  Speed speed;

  [[nodiscard]] bool is_within_host() const { return from == to; }

  // Such as "sm", "tcp over eth0" or "ucx over mlx5_0:1".
  [[nodiscard]] std::string route() const;
};

// In the order of their ranks.
std::vector<Link> links_of(const Observations& seen);

// Links that are far slower than the rest, and TCP beside an active InfiniBand port.
void check_links(std::vector<Link> links, const Observations& seen, Diagnostics& findings);

// Open MPI 5's name for a BTL.
std::string transport_name(std::string_view btl);

Speed median_speed(const std::vector<Link>& links);

// As in "21 us, 1900 MB/s".
std::string describe_speed(const Speed& speed);

}  // namespace amca::verify
