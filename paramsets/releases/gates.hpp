#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "paramsets/model/version.hpp"

// A gate is one fact about when a valid setting does nothing, or stops the job.
namespace amca {

struct Condition {
  enum class Test : std::uint8_t {
    always,
    off,            // the parameter is 0, false, empty or "none"
    lists,          // its value has one of `words`
    given,          // some source sets a parameter or variable of this pattern
    outranked,      // this priority is lower than the one that `words` names
    left_out,       // the framework's list rules the component `words` out
    usable,         // the build has that component, and the list allows it
    only,           // no component but `words` is usable
    registered,     // the build has the parameter
    built_with,     // the build has the parameter on by default
    option,         // mpirun has this option
    fewer_ranks,    // than the parameter, or the number, says
    one_host,       // all ranks are on one host
    several_hosts,  // the ranks are on several
    host_list,      // several hosts are on offer, whether or not the ranks need them
  };

  Test test = Test::always;
  // Empty for the setting itself. A '*' stands for what the '*' of the gate's pattern matched.
  std::string_view subject{};
  std::string_view words{};
  bool negated = false;

  // What is not known is neither true nor false, so it fails both forms.
  constexpr Condition operator!() const { return {test, subject, words, !negated}; }
};

enum class Verdict : std::uint8_t {
  idle,          // a warning
  idle_here,     // a note: the same set is sound for a job on other hosts
  may_be_idle,   // a note: it depends on the hardware or the program
  constant,      // a warning, whatever the value
  overwritten,   // a note, whatever the value
  fatal,         // a warning
  may_be_fatal,  // a note
};

struct Gate {
  std::string_view settings;      // separated by blanks; each may have one '*'
  std::array<Condition, 4> when;  // all must hold; a message names the first as the cause
  Verdict verdict;
  std::string_view advice;
  Releases releases{};
};

// The first gate that holds for a setting decides.
std::span<const Gate> gates();

}  // namespace amca
