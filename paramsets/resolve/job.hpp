#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "paramsets/catalog/catalog.hpp"
#include "paramsets/model/entry.hpp"

namespace amca {

enum class Spread : std::uint8_t { unknown, one_host, perhaps_several_hosts, several_hosts };

// What the launch line says about the job. `amca check` knows none of it.
struct JobShape {
  Spread spread = Spread::unknown;
  int ranks = 0;                            // 0 where unknown
  std::vector<std::string_view> options{};  // mpirun's, by name
};

// The value that a rank will have.
struct ValueInForce {
  std::string_view text;
  const Entry* entry = nullptr;  // null for the built-in default
};

// What the ranks of a job will see, from all sources and the defaults together. All that it is made
// from must outlive it.
class Job {
 public:
  // `variables` are the plain variables that reach the ranks, inherited ones included.
  Job(std::span<const Resolved> settings, std::span<const Entry> variables, const Catalog& catalog,
      JobShape shape);

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const JobShape& shape() const { return shape_; }

  // Nothing where the default is not known, or app contexts may differ.
  [[nodiscard]] std::optional<ValueInForce> value(std::string_view name) const;

  // Whether some source sets a name of this pattern, which may have one '*'.
  [[nodiscard]] bool gives(std::string_view pattern) const;

  // Whether the framework's list rules the component out.
  [[nodiscard]] std::optional<bool> leaves_out(std::string_view framework,
                                               std::string_view component) const;

  // The components that the build has and the list allows.
  [[nodiscard]] std::optional<std::vector<std::string_view>> usable(
      std::string_view framework) const;

 private:
  void add(const Entry& entry);

  const Catalog& catalog_;
  JobShape shape_;
  std::unordered_map<std::string_view, const Entry*> given_;  // null where app contexts differ
  mutable std::unordered_map<std::string_view, bool> patterns_given_;
};

// What the '*' of `pattern` stands for in `name`; nothing if they do not match.
std::optional<std::string_view> match_pattern(std::string_view pattern, std::string_view name);

// Whether a switch, a count, a name or an algorithm has the value that means "none".
bool is_off(std::string_view value);

}  // namespace amca
