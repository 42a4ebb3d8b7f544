#include "paramsets/resolve/folding.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "paramsets/catalog/values.hpp"
#include "paramsets/releases/renames.hpp"
#include "paramsets/resolve/merge.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// The name that the folds use for the list that `entry` sets, or nothing.
std::string_view list_of(const Entry& entry) {
  if (!entry.is_parameter() || entry.effect != Effect::applied) {
    return {};
  }
  if (mapping_policy.has_name(entry.name)) {
    return mapping_policy.new_name;
  }
  return is_word_list(entry.name) ? std::string_view(entry.name) : std::string_view();
}

std::string_view separator_of(std::string_view list) { return is_word_list(list) ? "," : ":"; }

const Fold* fold_of_word(std::string_view list, std::string_view word, const Traits& traits) {
  const std::string key = lower(word.substr(0, std::min(word.find('='), word.size() - 1) + 1));
  // Open MPI 4 takes pe= in the policy, and calls its own parameter for that deprecated. Its
  // parameter for topo shows nothing, or crashes.
  if (has_word("pe= topo", key) && traits.has_orte) {
    return nullptr;
  }
  for (const Fold& fold : folds()) {
    if (fold.list == list && (fold.word == key || has_word(fold.other_words, key))) {
      return &fold;
    }
  }
  return nullptr;
}

// Moves the words that have a fold from `list` into entries of their own.
void take_words(Entry& list, std::vector<Entry>& parts, const Traits& traits) {
  const std::string name(list_of(list));
  const std::string value = list.value;
  std::vector<std::string_view> kept;
  std::map<const Fold*, std::string_view> taken;
  const std::vector<std::string_view> words = split(value, separator_of(name));
  for (const std::string_view word : words) {
    if (const Fold* fold = fold_of_word(name, word, traits)) {
      taken[fold] = fold->word.ends_with('=') ? word.substr(word.find('=') + 1) : "1";
    } else {
      kept.push_back(word);
    }
  }
  for (const auto& [fold, part] : taken) {
    parts.push_back({list.written, list.rank, list.project, std::string(fold->old_name),
                     std::string(part), list.renamed});
  }
  if (kept.size() < words.size()) {
    list.value =
        (value.starts_with(':') && !kept.empty() ? ":" : "") + join(kept, separator_of(name));
  }
}

std::optional<std::string> word_of(const Fold& fold, const std::string& value) {
  if (fold.word.ends_with('=')) {
    return value.empty() || value == "0" ? std::nullopt
                                         : std::optional(std::string(fold.word) + value);
  }
  return parse_bool(value).value_or(false) ? std::optional(std::string(fold.word)) : std::nullopt;
}

// Open MPI 5 still reads one of the old parameters, which then needs no help from amca.
bool is_read_as_written(const Entry& entry) {
  return (entry.as_inherited || is_ompi_file(entry.source())) && entry.name == entry.written.name;
}

void fold_list(std::vector<Resolved>& settings, std::string_view name) {
  std::string words;
  std::optional<Entry> top;
  for (const Fold& fold : folds()) {
    Resolved* part = fold.list == name ? find_parameter(settings, fold.old_name) : nullptr;
    if (part == nullptr || is_read_as_written(part->winner)) {
      continue;
    }
    part->winner.effect = Effect::folded;
    if (const auto word = word_of(fold, part->winner.value)) {
      words.append(separator_of(name)).append(*word);
    }
    if (!top || part->winner.rank > top->rank) {
      top = part->winner;
    }
  }
  if (!top) {
    return;
  }
  Resolved* list = find_parameter(settings, name);
  if (list == nullptr) {
    list = &settings.emplace_back(
        Resolved{{top->written, top->rank, Project::prte, std::string(name), "", top->renamed}});
  } else if (is_ompi_file(list->winner.source())) {
    // The file's value must now be restated, so it is no longer only the file's.
    list->overridden.insert(list->overridden.begin(), list->winner);
    list->winner.written = top->written;
  }
  std::string& value = list->winner.value;
  value += value.empty() && is_word_list(name) && !words.empty() ? words.substr(1) : words;
}

// Whether anything but the environment sets one of the words of `list`.
bool has_requested_word(const std::vector<Entry>& entries, std::string_view list) {
  return std::ranges::any_of(entries, [&](const Entry& entry) {
    const Fold* fold = entry.is_parameter() ? find_fold(entry.name) : nullptr;
    const bool requested = !entry.as_inherited && !is_ompi_file(entry.source());
    return requested && ((fold != nullptr && fold->list == list) ||
                         (list_of(entry) == list && entry.source() == Source::outer_amca));
  });
}

// Open MPI 4 takes these two mappings as parameters of their own.
void split_off_orte_mapping(Entry& mapping) {
  const std::string text = lower(mapping.value);
  if (text.starts_with("rankfile") && text.find("file=") != std::string::npos) {
    mapping.name = "orte_rankfile";
    mapping.value.erase(0, text.find('=') + 1);
  } else if (text.starts_with("pe-list=")) {
    mapping.name = cpu_list.old_name;
    mapping.value = mapping.value.substr(0, text.find(':')).substr(text.find('=') + 1);
  }
}

}  // namespace

void unfold(std::vector<Entry>& entries, const Traits& traits) {
  if (!traits.has_orte && !traits.has_prrte) {
    return;
  }
  std::map<std::string_view, std::size_t> top_rank;
  for (const Entry& entry : entries) {
    if (const std::string_view list = list_of(entry); !list.empty()) {
      top_rank[list] = entry.rank;
    }
  }
  // A higher list replaces a lower one whole. But an outer amca's list may be several settings
  // that it folded, and those stand on their own.
  std::vector<Entry> parts;
  for (Entry& entry : entries) {
    const std::string_view list = list_of(entry);
    if (list.empty() || (entry.rank != top_rank.at(list) && entry.source() != Source::outer_amca)) {
      continue;
    }
    // A list that nobody asked amca to apply stays whole, unless a request adds to it.
    if ((!entry.as_inherited && !is_ompi_file(entry.source())) ||
        has_requested_word(entries, list)) {
      entry.as_inherited = false;
      take_words(entry, parts, traits);
    }
  }
  if (parts.empty()) {
    return;
  }
  const auto middle = entries.insert(entries.end(), std::make_move_iterator(parts.begin()),
                                     std::make_move_iterator(parts.end()));
  std::ranges::inplace_merge(entries, middle, {}, &Entry::rank);
}

void fold(std::vector<Resolved>& settings, const Traits& traits) {
  if (traits.has_prrte) {
    for (const std::string_view list : {mapping_policy.new_name, {"display"}, {"output"}}) {
      fold_list(settings, list);
    }
    return;
  }
  for (Resolved& setting : settings) {
    Entry& entry = setting.winner;
    if (!traits.has_orte || list_of(entry).empty() || entry.as_inherited) {
      continue;
    }
    if (entry.value.empty() && !entry.written.value.empty()) {
      entry.effect = Effect::folded;
    } else if (is_word_list(entry.name)) {
      entry.effect = Effect::none;
    } else {
      split_off_orte_mapping(entry);
    }
  }
}

}  // namespace amca
