#include "paramsets/sets/set_loader.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "paramsets/sets/set_parser.hpp"
#include "paramsets/text/limits.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

// `-am "$PWD/site.conf"` names one set even where the current directory has a colon in it.
std::vector<std::string_view> names_in(const std::string& list) {
  std::vector<std::string_view> names = split(list, ":,");
  if (names.size() > 1 && list.find('/') != std::string::npos && file_status(list)) {
    return {list};
  }
  std::ranges::transform(names, names.begin(), trim);
  std::erase(names, "");
  return names;
}

}  // namespace

SetLoader::SetLoader(SearchPath folders, Version version, Caller caller, bool allow_missing,
                     Diagnostics& diagnostics)
    : folders_(std::move(folders)),
      version_(version),
      caller_(std::move(caller)),
      allow_missing_(allow_missing),
      diagnostics_(diagnostics) {}

std::vector<Setting> SetLoader::load(const std::vector<SetList>& lists, Source source) {
  load_lists(lists, source);
  std::vector<Setting> settings;
  settings.reserve(highest_first_.empty() ? 0 : settings_);
  for (; !highest_first_.empty(); highest_first_.pop_back()) {
    std::ranges::move(highest_first_.back(), std::back_inserter(settings));
  }
  return settings;
}

void SetLoader::load_lists(const std::vector<SetList>& lists, Source source) {
  for (const bool tune : {true, false}) {
    for (auto list = lists.rbegin(); list != lists.rend(); ++list) {
      if (list->tune != tune) {
        continue;
      }
      const bool top_level_tune = tune && including_.empty();
      for (const std::string_view name : names_in(list->names)) {
        if (stopped_) {
          return;
        }
        load_set(std::string(name), *list, top_level_tune ? Source::tune_set : source);
      }
    }
  }
}

void SetLoader::load_set(const std::string& name, const SetList& list, Source source) {
  ++names_;
  const SearchPath folders = folders_for(list);
  // Open MPI runs without a set that only an inherited variable names.
  const bool inherited = is_inherited(list.origin.source);
  try {
    const bool relative = name.find('/') != std::string::npos && !name.starts_with('/');
    const bool is_beside = relative && !including_.empty() && file_status(folders.front() / name);
    const auto set = find_set(is_beside ? (folders.front() / name).string() : name, folders, read_);
    if (set) {
      warn_if_hiding(name, *set, list.origin);
      load_text(*set, list.origin, source);
    } else {
      // The folders searched and their nearest names are long to show and slow to find.
      constexpr std::size_t described_in_full = 3;
      const bool shown = ++missing_ <= described_in_full;
      diagnostics_.push_back({allow_missing_ || inherited ? Severity::warning : Severity::error,
                              describe_missing(name, shown ? folders : SearchPath()), list.origin});
    }
  } catch (const UnreadableSet& error) {
    diagnostics_.push_back(
        {inherited ? Severity::warning : Severity::error, error.what(), list.origin});
  }
  stop_at_limits(list.origin);
}

void SetLoader::load_text(const FoundSet& set, const Origin& asked_at, Source source) {
  const auto cycle = std::ranges::find(including_, set.id, &FoundSet::id);
  if (cycle != including_.end()) {
    std::string route;
    for (auto step = cycle; step != including_.end(); ++step) {
      route += printable((*step)->path.string()) + " -> ";
    }
    diagnostics_.push_back(
        {Severity::error, "include cycle: " + route + printable(set.path.string()), asked_at});
    return;
  }
  if (!read_.insert(set.id).second) {
    return;
  }
  ParsedSet parsed = parse_set(set.text, {source, set.path.string()}, version_, caller_);
  read_a_pipe_ |= set.is_pipe;
  bytes_ += set.text.size();
  settings_ += parsed.directives.settings.size();
  std::ranges::move(parsed.diagnostics, std::back_inserter(diagnostics_));
  highest_first_.push_back(std::move(parsed.directives.settings));
  including_.push_back(&set);
  stop_at_limits(asked_at);
  load_lists(parsed.directives.sets, source);
  including_.pop_back();
}

// Someone who edits ./site.conf and runs `-am site` expects to get that file.
void SetLoader::warn_if_hiding(const std::string& name, const FoundSet& found,
                               const Origin& asked_at) {
  const bool included_from_beside =
      !including_.empty() &&
      found.path.parent_path().string() == including_.back()->path.parent_path().string();
  if (name.find('/') != std::string::npos || !found.path.has_parent_path() ||
      included_from_beside || std::ranges::none_of(folders_, &fs::path::empty)) {
    return;
  }
  try {
    if (const auto local = find_set(name, {fs::path()}); local && local->id != found.id) {
      diagnostics_.push_back({Severity::warning,
                              "the set " + quote(name) + " is " + printable(found.path.string()) +
                                  ", which hides the one in the current directory; write ./" +
                                  printable(local->path.string()) + " for that one",
                              asked_at});
    }
  } catch (const UnreadableSet&) {
    return;  // it was not going to be used
  }
}

SearchPath SetLoader::folders_for(const SetList& list) const {
  SearchPath folders;
  folders.reserve(folders_.size() + 1);
  if (!including_.empty()) {
    folders.push_back(including_.back()->path.parent_path());
  } else if (list.tune) {
    folders.emplace_back();
  }
  for (const fs::path& folder : folders_) {
    if (folders.empty() || folder.string() != folders.front().string()) {
      folders.push_back(folder);
    }
  }
  return folders;
}

void SetLoader::stop_at_limits(const Origin& asked_at) {
  const auto limit = [&](std::size_t count, std::size_t most, const char* what) {
    if (count > most && !std::exchange(stopped_, true)) {
      // It goes first, since only so many messages are shown.
      diagnostics_.insert(
          diagnostics_.begin(),
          {Severity::error, "over the limit of " + std::to_string(most) + what, asked_at});
    }
  };
  limit(including_.size(), limits::include_depth, " nested includes");
  limit(read_.size() + missing_, limits::sets, " sets");
  limit(names_, limits::includes, " includes");
  limit(settings_, limits::settings, " settings in all sets");
  limit(bytes_, limits::total_bytes, " bytes in all sets");
  limit(diagnostics_.size(), 2 * limits::sets, " errors");
}

}  // namespace amca
