#include "launcher/verify/host_ranges.hpp"

#include <spdlog/fmt/fmt.h>

#include <map>
#include <set>

#include "paramsets/text/text.hpp"

namespace amca::verify {
namespace {

// A number as a name has it, with any leading zeros. Shorter ones sort first.
using Digits = std::pair<std::size_t, std::string>;

bool follows(const std::string& before, const std::string& digits) {
  const auto number = to_int(before);
  return number && digits == fmt::format("{:0{}}", *number + 1L, before.size());
}

std::string number_ranges(const std::set<Digits>& numbers) {
  std::vector<std::pair<std::string, std::string>> ranges;
  for (const auto& [length, digits] : numbers) {
    if (!ranges.empty() && follows(ranges.back().second, digits)) {
      ranges.back().second = digits;
    } else {
      ranges.emplace_back(digits, digits);
    }
  }
  std::vector<std::string> texts;
  texts.reserve(ranges.size());
  for (const auto& [first, last] : ranges) {
    texts.push_back(first == last ? first : first + "-" + last);
  }
  return numbers.size() == 1 ? texts.front() : "[" + join(texts, ",") + "]";
}

}  // namespace

std::string host_ranges(const std::vector<std::string>& names) {
  constexpr std::string_view digits = "0123456789";
  std::set<std::string> pieces;
  std::map<std::pair<std::string, std::string>, std::set<Digits>> numbered;
  for (const std::string& name : names) {
    // The last number before the domain, which may have digits of its own.
    const std::size_t last = name.find_last_of(digits, name.find('.'));
    if (last == std::string::npos) {
      pieces.insert(name);
      continue;
    }
    const std::size_t first = name.find_last_not_of(digits, last) + 1;
    const std::size_t length = last + 1 - first;
    numbered[{name.substr(0, first), name.substr(last + 1)}].emplace(length,
                                                                     name.substr(first, length));
  }
  std::size_t count = pieces.size();
  for (const auto& [around, numbers] : numbered) {
    pieces.insert(around.first + number_ranges(numbers) + around.second);
    count += numbers.size();
  }

  constexpr std::size_t widest = 48;
  std::string text = printable(join(pieces, ","));
  const std::size_t cut = text.size() > widest ? text.rfind(',', widest) : std::string::npos;
  if (cut == std::string::npos) {
    return text;
  }
  text.resize(cut);
  const bool in_brackets = text.rfind('[') + 1 > text.rfind(']') + 1;
  return fmt::format("{},...{} ({} hosts)", text, in_brackets ? "]" : "", count);
}

}  // namespace amca::verify
