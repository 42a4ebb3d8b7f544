#include "paramsets/catalog/values.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view true_words = "true t enabled yes y";
constexpr std::string_view false_words = "false f disabled no n";

// What a person means by `value`, whether or not Open MPI takes the word.
std::optional<bool> meant_bool(const std::string& value) {
  const std::string word = lower(value);
  return has_word("on off", word) ? std::optional(word == "on") : parse_bool(word);
}

// An integer as Open MPI reads one: strtoull in any base, then one letter of a suffix.
struct Reading {
  std::uint64_t number = 0;
  bool overflowed = false;
  bool whole = false;  // nothing that matters was left unread
};

Reading read_integer(const std::string& value) {
  char* end = nullptr;
  errno = 0;
  Reading reading{std::strtoull(value.c_str(), &end, 0)};
  reading.overflowed = errno == ERANGE;
  const std::string suffix = lower(end);
  const bool has_digits = end != value.c_str();
  reading.whole =
      value.empty() ||
      (has_digits && (suffix.empty() || has_word("b k kb kib m mb mib g gb gib", suffix)));
  const std::size_t step =
      suffix.empty() ? std::string::npos : std::string_view("kmg").find(suffix[0]);
  if (has_digits && step != std::string::npos) {
    const auto bits = static_cast<int>(10 * (step + 1));
    reading.overflowed |= !value.starts_with('-') && std::countl_zero(reading.number) < bits;
    reading.number <<= bits;
  }
  return reading;
}

bool is_integer_type(std::string_view type) {
  return has_word(
      "int unsigned_int long unsigned_long unsigned_long_long size_t int32_t uint32_t int64_t "
      "uint64_t",
      type);
}

bool fits(const Reading& reading, std::string_view type) {
  const auto as_signed = static_cast<std::int64_t>(reading.number);
  if (has_word("int int32_t", type)) {
    return !reading.overflowed && std::in_range<std::int32_t>(as_signed);
  }
  return !reading.overflowed &&
         (!has_word("unsigned_int uint32_t", type) || std::in_range<std::uint32_t>(reading.number));
}

std::optional<ValueFault> integer_fault(std::string_view type, const std::string& value) {
  const Reading reading = read_integer(value);
  // Open MPI reads any word as 0, which is right for "false" and the opposite of "true".
  if (const std::optional<bool> meant = reading.whole ? std::nullopt : meant_bool(value)) {
    return *meant ? std::optional(ValueFault{"Open MPI would read it as 0", "1"}) : std::nullopt;
  }
  if (!reading.whole) {
    return ValueFault{"Open MPI would read it as " +
                      std::to_string(static_cast<std::int64_t>(reading.number)) +
                      "; write a whole number, with k, m or g if you like"};
  }
  if (!fits(reading, type)) {
    return ValueFault{"it does not fit in the type " + std::string(type)};
  }
  return std::nullopt;
}

std::optional<ValueFault> bool_fault(const Parameter& parameter, const std::string& value) {
  // Open MPI's own reader minds the case; that of PRRTE and PMIx does not.
  const std::string word = lower(value);
  if (value.empty() || parse_bool(parameter.project == Project::ompi ? value : word)) {
    return std::nullopt;
  }
  const std::optional<bool> meant = meant_bool(value);
  return ValueFault{"it must be 0, 1, true, false, yes or no",
                    meant ? (*meant ? "true" : "false") : suggest(word, split("true false", " "))};
}

const Choice* find_choice(const Parameter& parameter, std::string_view word) {
  const Reading reading = read_integer(std::string(word));
  const auto found = std::ranges::find_if(parameter.choices, [&](const Choice& choice) {
    return lower(choice.name) == lower(word) ||
           (reading.whole && static_cast<std::int64_t>(reading.number) == choice.number);
  });
  return found == parameter.choices.end() ? nullptr : &*found;
}

// The info tools do not say which kind of enumerator a parameter has, but its choices do.
bool is_choice(const Parameter& parameter, const std::string& value) {
  if (find_choice(parameter, "component") != nullptr && find_choice(parameter, "max") != nullptr) {
    return to_int(value) || (find_choice(parameter, value) != nullptr && value == lower(value));
  }
  if (find_choice(parameter, "true") != nullptr && parse_bool(lower(value))) {
    return true;
  }
  const bool flags = std::ranges::all_of(parameter.choices, [](const Choice& choice) {
    return std::has_single_bit(static_cast<unsigned>(choice.number));
  });
  if (!flags) {
    return find_choice(parameter, value) != nullptr;
  }
  std::uint64_t all_flags = 0;
  for (const Choice& choice : parameter.choices) {
    all_flags |= static_cast<unsigned>(choice.number);
  }
  return std::ranges::all_of(split(value, ","), [&](std::string_view word) {
    const Reading reading = read_integer(std::string(word));
    return find_choice(parameter, word) != nullptr ||
           (reading.whole && (reading.number & ~all_flags) == 0);
  });
}

std::optional<ValueFault> choice_fault(const Parameter& parameter, const std::string& value) {
  if (value.empty() || is_choice(parameter, value)) {
    return std::nullopt;
  }
  std::vector<std::string> names;
  std::vector<std::string> shown;
  for (const Choice& choice : parameter.choices) {
    names.push_back(choice.name);
    shown.push_back(choice.name + " (" + std::to_string(choice.number) + ")");
  }
  return ValueFault{"the choices are " + join(shown, ", "), suggest(value, names)};
}

}  // namespace

std::optional<ValueFault> value_fault(const Parameter& parameter, const std::string& value) {
  if (parameter.type == "bool") {
    return bool_fault(parameter, value);
  }
  if (is_integer_type(parameter.type)) {
    return parameter.choices.empty() ? integer_fault(parameter.type, value)
                                     : choice_fault(parameter, value);
  }
  if (parameter.type == "double") {
    char* end = nullptr;
    static_cast<void>(std::strtod(value.c_str(), &end));
    if (*end != '\0') {
      return ValueFault{"it must be a number, such as 1.5"};
    }
  }
  return std::nullopt;
}

std::optional<std::uint64_t> parse_integer(const std::string& value) {
  const Reading reading = read_integer(value);
  return reading.whole && !reading.overflowed ? std::optional(reading.number) : std::nullopt;
}

std::optional<bool> parse_bool(std::string_view value) {
  if (const auto number = to_int(value)) {
    return *number != 0;
  }
  if (has_word(true_words, value) || has_word(false_words, value)) {
    return has_word(true_words, value);
  }
  return std::nullopt;
}

bool same_value(const Parameter* parameter, const std::string& a, const std::string& b) {
  if (a == b || parameter == nullptr) {
    return a == b;
  }
  if (parameter->type == "bool") {
    return parse_bool(a) && parse_bool(a) == parse_bool(b);
  }
  if (const Choice* choice = find_choice(*parameter, a)) {
    return choice == find_choice(*parameter, b);
  }
  const Reading first = read_integer(meant_bool(a) == false ? "0" : a);
  const Reading second = read_integer(meant_bool(b) == false ? "0" : b);
  return is_integer_type(parameter->type) && first.whole && second.whole &&
         first.number == second.number;
}

}  // namespace amca
