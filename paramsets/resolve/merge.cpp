#include "paramsets/resolve/merge.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "paramsets/catalog/values.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

struct ExclusivePair {
  std::string_view ending;
  std::string_view other_ending;
  bool switches;  // they exclude each other only while both are on
};

constexpr auto exclusive_pairs = std::to_array<ExclusivePair>({
    {"_if_include", "_if_exclude", false},
    {"rmaps_base_oversubscribe", "rmaps_base_no_oversubscribe", true},
});

std::string key_of(const Entry& entry) {
  if (entry.written.kind == Kind::launcher_variable) {
    return entry.name + " for the launcher";
  }
  const int context = entry.written.context;
  return context == whole_job ? entry.variable() : entry.variable() + " " + std::to_string(context);
}

bool is_on(const Entry& entry, const ExclusivePair& pair) {
  return !pair.switches || parse_bool(entry.value).value_or(false);
}

bool written_together(const Origin& a, const Origin& b) {
  return a.file == b.file && (a.source == b.source || (is_option(a.source) && is_option(b.source)));
}

// True if `higher` has replaced `lower`.
bool settle(Resolved& higher, Resolved& lower, const ExclusivePair& pair,
            Diagnostics& diagnostics) {
  const Setting& written = higher.winner.written;
  if (is_ompi_file(higher.winner.source()) && lower.winner.source() != Source::default_set) {
    return false;
  }
  const std::string both = quote(written.name) + " and " + quote(lower.winner.written.name);
  if (!pair.switches && written_together(written.origin, lower.winner.written.origin)) {
    diagnostics.push_back(diagnose(Severity::error, written,
                                   both + " exclude each other, and together they disable the "
                                          "network; keep one"));
    return false;
  }
  lower.overridden.insert(lower.overridden.begin(), std::move(lower.winner));
  if (const Entry& lowest = lower.overridden.back(); is_ompi_file(lowest.source())) {
    diagnostics.push_back(
        diagnose(Severity::warning, written,
                 both + " exclude each other, and Open MPI has no way to unset the one at " +
                     describe(lowest.written.origin) + "; remove it there"));
  }
  std::ranges::move(lower.overridden, std::back_inserter(higher.overridden));
  std::ranges::stable_sort(higher.overridden, std::greater(), &Entry::rank);
  return true;
}

bool differ(const Entry& a, const Entry& b, const Catalog& catalog) {
  return a.written.kind != Kind::forwarded && b.written.kind != Kind::forwarded &&
         (a.name != b.name || !same_value(catalog.find(a.project, a.name), a.value, b.value));
}

// Inside Open MPI a synonym beats the main name, even from a file against the environment.
const Entry* synonym_that_wins(const Resolved& setting) {
  const auto found = std::ranges::find_if(setting.overridden, [](const Entry& entry) {
    return is_ompi_file(entry.source()) && entry.spelling == Spelling::synonym;
  });
  const Entry& winner = setting.winner;
  const bool beaten = winner.as_inherited && winner.spelling == Spelling::main;
  return beaten && found != setting.overridden.end() ? &*found : nullptr;
}

}  // namespace

std::vector<Resolved> merge(std::vector<Entry> entries) {
  std::vector<Resolved> settings;
  settings.reserve(entries.size());
  std::unordered_map<std::string, std::size_t> index;
  for (Entry& entry : entries) {
    const auto [slot, is_new] = index.emplace(key_of(entry), settings.size());
    if (is_new) {
      settings.push_back({std::move(entry)});
      continue;
    }
    Resolved& setting = settings[slot->second];
    if (entry.source() == Source::override_file) {
      setting.enforced = std::move(entry);
    } else {
      setting.overridden.push_back(std::exchange(setting.winner, std::move(entry)));
    }
  }
  for (Resolved& setting : settings) {
    std::ranges::reverse(setting.overridden);
    if (const Entry* synonym = synonym_that_wins(setting);
        synonym != nullptr && !setting.enforced) {
      setting.enforced = *synonym;
      setting.overridden.erase(setting.overridden.begin() + (synonym - setting.overridden.data()));
    }
  }
  return settings;
}

void settle_exclusive_pairs(std::vector<Resolved>& settings, Diagnostics& diagnostics) {
  for (const ExclusivePair& pair : exclusive_pairs) {
    if (std::ranges::none_of(settings, [&](const Resolved& setting) {
          return setting.winner.name.ends_with(pair.other_ending);
        })) {
      continue;
    }
    std::unordered_map<std::string, Resolved*> by_stem;
    std::vector<bool> replaced(settings.size());
    for (Resolved& setting : settings) {
      const Entry& entry = setting.winner;
      const std::string variable = entry.variable();
      const std::string_view ending =
          variable.ends_with(pair.ending) ? pair.ending : pair.other_ending;
      if (!entry.is_parameter() || entry.effect != Effect::applied || !variable.ends_with(ending) ||
          entry.written.context != whole_job || !is_on(entry, pair)) {
        continue;
      }
      const auto [slot, is_new] =
          by_stem.emplace(variable.substr(0, variable.size() - ending.size()), &setting);
      if (is_new) {
        continue;
      }
      const auto [lower, higher] = std::minmax(
          {&setting, slot->second},
          [](const Resolved* a, const Resolved* b) { return a->winner.rank < b->winner.rank; });
      replaced[static_cast<std::size_t>(lower - settings.data())] =
          settle(*higher, *lower, pair, diagnostics);
    }
    std::erase_if(settings, [&](const Resolved& setting) {
      return replaced[static_cast<std::size_t>(&setting - settings.data())];
    });
  }
}

void deliver_users_defaults(std::vector<Resolved>& settings) {
  for (Resolved& setting : settings) {
    Source& source = setting.winner.written.origin.source;
    if (source == Source::user_file && setting.winner.effect == Effect::applied &&
        std::ranges::count(setting.overridden, Source::default_set, &Entry::source) > 0) {
      source = Source::user_default;
    }
  }
}

Diagnostic overridden_by_file(const Entry& entry, const Entry& enforced) {
  const std::string rival = enforced.source() == Source::override_file
                                ? "the override file"
                                : "its synonym " + quote(enforced.written.name);
  return diagnose(Severity::warning, entry.written,
                  quote(entry.written.name) + " has no effect: " + rival + " enforces " +
                      quote(enforced.value) + " at " + describe(enforced.written.origin));
}

void warn_of_overridden(const std::vector<Resolved>& settings, const Catalog& catalog,
                        Diagnostics& diagnostics) {
  for (const Resolved& setting : settings) {
    const Entry& winner = setting.winner;
    if (setting.enforced && setting.is_delivered() && differ(winner, *setting.enforced, catalog)) {
      diagnostics.push_back(overridden_by_file(winner, *setting.enforced));
    }
    const auto from_set = std::ranges::find_if(
        setting.overridden, [](const Entry& entry) { return is_set(entry.source()); });
    if (winner.source() == Source::environment && from_set != setting.overridden.end() &&
        winner.effect != Effect::none && differ(winner, *from_set, catalog)) {
      diagnostics.push_back(diagnose(
          from_set->source() == Source::default_set ? Severity::note : Severity::warning,
          from_set->written,
          quote(from_set->written.name + "=" + from_set->written.value) + " is overridden by " +
              quote(written_variable(winner.written) + "=" + winner.written.value) +
              " in the environment"));
    }
  }
}

Resolved* find_parameter(std::vector<Resolved>& settings, std::string_view name) {
  const auto found = std::ranges::find_if(settings, [&](const Resolved& setting) {
    const Entry& entry = setting.winner;
    return entry.name == name && entry.is_parameter() && entry.effect != Effect::none &&
           entry.written.context == whole_job;
  });
  return found == settings.end() ? nullptr : &*found;
}

}  // namespace amca
