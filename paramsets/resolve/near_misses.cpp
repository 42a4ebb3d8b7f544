#include "paramsets/resolve/near_misses.hpp"

#include <algorithm>

#include "paramsets/releases/library_variables.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// What is left of two words without the start and the end that they share.
struct Difference {
  std::size_t at;
  std::string_view typed;
  std::string_view known;
};

Difference difference(std::string_view typed, std::string_view known) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(typed, known).in1 - typed.begin());
  Difference rest{at, typed.substr(at), known.substr(at)};
  while (!rest.typed.empty() && !rest.known.empty() && rest.typed.back() == rest.known.back()) {
    rest.typed.remove_suffix(1);
    rest.known.remove_suffix(1);
  }
  return rest;
}

bool is_swap(std::string_view typed, std::string_view known) {
  const Difference d = difference(typed, known);
  return known.size() > 2 && d.typed.size() == 2 && d.known.size() == 2 &&
         d.typed[0] == d.known[1] && d.typed[1] == d.known[0];
}

// Real names often differ in one letter of a short word (RC and DC), in a first letter (BCOPY and
// ZCOPY) or in a digit (PSM2 and PSM3), so none of those is a slip.
bool is_slip(std::string_view typed, std::string_view known) {
  constexpr std::size_t long_word = 5;
  const Difference d = difference(typed, known);
  const std::string changed = lower(concat({d.typed, d.known}));
  if (changed.empty() || changed.find_first_of("0123456789") != std::string::npos) {
    return false;
  }
  const bool one_letter = d.typed.size() <= 1 && d.known.size() <= 1 && d.at > 0;
  const bool plural = changed == "s" && d.at == std::min(typed.size(), known.size());
  return is_swap(typed, known) || (one_letter && (known.size() >= long_word || plural));
}

// The word of `name`, between underscores, that has the character at `at`.
std::string_view word_around(std::string_view name, std::size_t at, std::size_t length) {
  const std::size_t start = at == 0 ? 0 : name.rfind('_', at - 1) + 1;
  return name.substr(start, name.find('_', at + length) - start);
}

bool is_near_miss(std::string_view typed, std::string_view known) {
  const Difference d = difference(typed, known);
  if (d.typed.size() > 2 || d.known.size() > 2) {
    return false;
  }
  return concat({d.typed, d.known}) == "_" || is_slip(word_around(typed, d.at, d.typed.size()),
                                                      word_around(known, d.at, d.known.size()));
}

const VariableFamily* nearest_family(std::string_view variable) {
  if (const VariableFamily* family = family_of(variable)) {
    return family;
  }
  const std::string_view prefix = variable.substr(0, variable.find('_') + 1);
  const auto families = variable_families();
  const auto found = std::ranges::find_if(families, [&](const VariableFamily& family) {
    return prefix.size() == family.prefix.size() && prefix.size() > 3 &&
           is_swap(prefix, family.prefix);
  });
  return found == families.end() ? nullptr : &*found;
}

std::string intended_name(std::string_view name, const VariableFamily& family,
                          const Catalog& catalog) {
  const std::string_view rest = name.substr(family.prefix.size());
  if (has_word(family.common_names, rest)) {
    return name.starts_with(family.prefix) ? "" : concat({family.prefix, rest});
  }
  if (!name.starts_with(family.prefix) || catalog.find_variable(name)) {
    return {};
  }
  for (const std::string_view names :
       {family.common_names, std::string_view(catalog.variable_names(family.prefix))}) {
    for (const std::string_view known : split(names, " ")) {
      if (known.size() + 1 >= rest.size() && known.size() <= rest.size() + 1 &&
          is_near_miss(rest, known)) {
        return concat({family.prefix, known});
      }
    }
  }
  return {};
}

void check_words(const Entry& entry, const VariableFamily& family, Diagnostics& diagnostics) {
  const std::string_view words = common_words(entry.name);
  if (words.empty()) {
    return;
  }
  const std::string value = lower(entry.value);
  for (const std::string_view word : split(value, ",;:^()\\ ")) {
    const auto known = has_word(words, word) ? std::vector<std::string_view>() : split(words, " ");
    const auto meant =
        std::ranges::find_if(known, [&](auto other) { return is_slip(word, other); });
    if (meant != known.end()) {
      diagnostics.push_back(
          diagnose(Severity::warning, entry.written,
                   concat({family.library, " has no word ", quote(word), " for ", entry.name}),
                   std::string(*meant)));
      return;
    }
  }
}

}  // namespace

bool resembles_library_variable(std::string_view variable) {
  return nearest_family(variable) != nullptr;
}

void check_library_variable(Entry& entry, const Catalog& catalog, Diagnostics& diagnostics) {
  const VariableFamily* family = nearest_family(entry.name);
  if (family == nullptr) {
    return;
  }
  if (std::string meant = intended_name(entry.name, *family, catalog); !meant.empty()) {
    diagnostics.push_back(diagnose(
        Severity::warning, entry.written,
        concat({quote(entry.name), " looks like a misspelt variable of ", family->library}),
        std::move(meant)));
    entry.effect = Effect::idle;
  }
  check_words(entry, *family, diagnostics);
}

}  // namespace amca
