#include "paramsets/releases/policies.hpp"

#include <algorithm>

#include "paramsets/releases/renames.hpp"
#include "paramsets/releases/traits.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// Words that a policy takes after renaming, and the releases that take them.
struct PolicyWords {
  const Rename* policy;
  Releases releases;
  std::string_view words;
};

constexpr auto policy_words = std::to_array<PolicyWords>({
    {&mapping_policy, every_release,
     "slot node hwthread core l1cache l2cache l3cache numa socket package seq dist ppr rankfile "
     "pe-list pe span oversubscribe nooversubscribe nolocal hwtcpus file"},
    {&mapping_policy, with_orte, "board"},
    {&mapping_policy, with_prrte, "corecpus device inherit noinherit ordered"},
    {&mapping_policy, since_prrte({5}), "interleave ndev shared"},
    {&binding_policy, every_release,
     "none hwthread core l1cache l2cache l3cache numa socket package overload-allowed "
     "if-supported"},
    {&binding_policy, with_orte, "board cpu-list cpulist ordered oversubscribe-allowed"},
    {&binding_policy, with_prrte, "no-overload limit report"},
    {&ranking_policy, every_release, "slot node fill span"},
    {&ranking_policy, with_orte, "hwthread core l1cache l2cache l3cache numa socket board"},
});

// The words of the rows for `entry`'s policy that `wanted` accepts; none if it is no policy.
template <typename Wanted>
std::string words_for(const Entry& entry, Wanted wanted) {
  std::vector<std::string_view> words;
  for (const PolicyWords& row : policy_words) {
    if (entry.is_parameter() && row.policy->has_name(entry.name) && wanted(row.releases)) {
      words.push_back(row.words);
    }
  }
  return join(words, " ");
}

// The launchers know further names for an object after ppr, and only there.
std::string_view ppr_object(std::string_view word) {
  constexpr auto other_names = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"skt", "socket"}, {"thread", "hwthread"}});
  const auto* found = std::ranges::find_if(
      other_names, [&](const auto& row) { return word.size() > 1 && row.first.starts_with(word); });
  return found == other_names.end() ? word : found->second;
}

// Without the counts of ppr, and without what follows '=', which may be a path.
std::vector<std::string> keywords(const std::string& policy) {
  const std::string text = lower(policy.substr(0, lower(policy).find("file=")));
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ":,")) {
    if (words.size() == 1 && words.front() == "ppr" && ppr_object(word) != word) {
      words.emplace_back(ppr_object(word));
    } else if (word.front() < '0' || word.front() > '9') {
      const bool takes_value =
          has_word("pe pe-list device limit ndev interleave", word.substr(0, word.find('=')));
      words.emplace_back(takes_value ? word.substr(0, word.find('=')) : word);
    }
  }
  return words;
}

// From 1 for a hardware thread; 0 for slot, node and none.
int object_width(std::string_view object) {
  constexpr std::array<std::string_view, 7> narrow_to_wide = {
      "hwthread", "core", "l1cache", "l2cache", "l3cache", "numa", "package socket"};
  const auto* found = std::ranges::find_if(
      narrow_to_wide, [&](std::string_view words) { return has_word(words, object); });
  return found == narrow_to_wide.end() ? 0 : static_cast<int>(found - narrow_to_wide.begin()) + 1;
}

}  // namespace

std::string policy_object(std::string_view policy) {
  const std::string text = lower(policy);
  const std::vector<std::string_view> words = split(text, ":");
  if (words.empty() || text.starts_with(':')) {
    return {};
  }
  return std::string(words.size() > 2 && words[0] == "ppr" ? ppr_object(words[2]) : words[0]);
}

bool has_qualifier(std::string_view policy, std::string_view start) {
  const std::string text = lower(policy);
  return std::ranges::any_of(split(text, ":,"),
                             [&](std::string_view word) { return word.starts_with(start); });
}

bool is_narrower(std::string_view mapping, std::string_view binding) {
  const int width = object_width(policy_object(mapping));
  return width > 0 && width < object_width(policy_object(binding));
}

bool allows_pe(std::string_view binding) {
  return starts_a_word("core hwthread", policy_object(binding));
}

std::optional<ValueFault> policy_fault(const Entry& entry) {
  const std::string words = words_for(entry, [](const Releases&) { return true; });
  if (words.empty()) {
    return std::nullopt;
  }
  for (const std::string& word : keywords(entry.value)) {
    // The launchers take any abbreviation, except of the object that Open MPI 4 binds to.
    const bool in_full =
        entry.name == binding_policy.old_name && word == policy_object(entry.value);
    if (in_full ? !has_word(words, word) : !starts_a_word(words, word)) {
      const std::string common =
          words_for(entry, [](const Releases& releases) { return releases.contains(Release()); });
      return ValueFault{quote(word) + " is not one of " + join(split(common, " "), ", "),
                        suggest(word, split(words, " "))};
    }
  }
  return std::nullopt;
}

bool is_policy_of_another_release(const Entry& entry, const Release& release) {
  // For ORTE, span is a qualifier of an object and not a ranking by itself.
  if (entry.name == ranking_policy.old_name && traits_of(release).has_orte) {
    return policy_object(entry.value) == "span";
  }
  const std::string absent = words_for(entry, [&](const Releases& releases) {
    return release.ompi.is_known() && !releases.contains(release);
  });
  return !absent.empty() &&
         std::ranges::any_of(keywords(entry.value),
                             [&](const std::string& word) { return has_word(absent, word); });
}

}  // namespace amca
