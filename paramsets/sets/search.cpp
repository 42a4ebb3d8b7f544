#include "paramsets/sets/search.hpp"

#include <algorithm>
#include <boost/filesystem/directory.hpp>
#include <cerrno>

#include "paramsets/sets/set_parser.hpp"
#include "paramsets/text/suggest.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view suffix = ".conf";

// Folders, binaries and scripts often share a set's name: "ci", "debug", "tcp".
std::optional<FoundSet> read_if_set(const fs::path& path, const std::set<FileId>& known) {
  const auto status = file_status(path);
  if (!status || !S_ISREG(status->st_mode)) {
    return std::nullopt;
  }
  try {
    auto text = known.contains(file_id(*status)) ? "" : read_unless_binary(path);
    if (!text || ((status->st_mode & S_IXUSR) != 0 && text->starts_with("#!"))) {
      return std::nullopt;
    }
    return FoundSet{path, file_id(*status), std::move(*text)};
  } catch (const FileError& error) {
    throw UnreadableSet(path, error);
  }
}

// A path may be anything that can be read, such as the pipe of `-am <(command)`.
std::optional<FoundSet> read_path(const fs::path& path, const std::set<FileId>& known) {
  const auto status = file_status(path);
  if (!status && errno == ENOENT) {
    return std::nullopt;
  }
  try {
    const FileId id = status ? file_id(*status) : FileId();
    return FoundSet{path, id, known.contains(id) ? "" : read_text_file(path),
                    status && !S_ISREG(status->st_mode)};
  } catch (const FileError& error) {
    throw UnreadableSet(path, error);
  }
}

std::vector<std::string> candidate_files(const fs::path& folder) {
  std::vector<std::string> names;
  boost::system::error_code error;
  for (fs::directory_iterator entry(folder / ".", error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    std::string name = entry->path().filename().string();
    if (!name.starts_with('.') && !name.ends_with('~') &&
        (!folder.empty() || name.ends_with(suffix))) {
      names.push_back(std::move(name));
    }
  }
  std::ranges::sort(names);
  return names;
}

std::string set_name(const std::string& file) {
  return file.ends_with(suffix) ? file.substr(0, file.size() - suffix.size()) : file;
}

}  // namespace

UnreadableSet::UnreadableSet(const fs::path& path, const FileError& error)
    : std::runtime_error("cannot read the set " + quote(path.string()) + ": " + error.what()) {}

std::optional<FoundSet> find_set(const std::string& name, const SearchPath& folders,
                                 const std::set<FileId>& known) {
  if (name.find('/') != std::string::npos) {
    return read_path(name, known);
  }
  for (const fs::path& folder : folders) {
    for (const std::string& file : {name, name + std::string(suffix)}) {
      if (auto set = read_if_set(folder / file, known)) {
        return set;
      }
    }
  }
  return std::nullopt;
}

std::string describe_missing(const std::string& name, const SearchPath& folders) {
  std::string message = "unable to locate the parameter set " + quote(name);
  if (name.find('/') != std::string::npos) {
    return message + ": no such file";
  }
  Speller speller;
  std::string searched;
  for (const fs::path& folder : folders) {
    std::vector<std::string> names = candidate_files(folder);
    std::ranges::transform(names, names.begin(), set_name);
    speller.learn(names);
    searched += "\n    " + printable(full_path(folder).string());
    searched += folder.empty() ? " (the current directory)" : "";
    for (const std::string& file : {name, name + std::string(suffix)}) {
      if (const auto status = file_status(folder / file)) {
        searched += ", where " + quote(file) + " is " +
                    (S_ISDIR(status->st_mode) ? "a folder" : "a program or a binary file");
      }
    }
  }
  if (const auto nearest = speller.nearest(set_name(name), 3); !nearest.empty()) {
    message += "; did you mean '" + printable(join(nearest, "' or '")) + "'?";
  }
  return searched.empty() ? message : message + "\n  searched:" + searched;
}

std::vector<ListedSet> list_sets(const SearchPath& folders) {
  std::vector<ListedSet> sets;
  std::set<std::string> names;
  std::set<FileId> visited;
  for (const fs::path& folder : folders) {
    const auto status = file_status(folder / ".");
    if (!status || !visited.insert(file_id(*status)).second) {
      continue;
    }
    for (const std::string& file : candidate_files(folder)) {
      ListedSet listed{set_name(file), folder / file, ""};
      try {
        const auto set = read_if_set(listed.path, {});
        if (!set) {
          continue;
        }
        listed.description = set_description(set->text);
      } catch (const UnreadableSet& error) {
        listed.description = error.what();
      }
      listed.hidden = !names.insert(listed.name).second;
      sets.push_back(std::move(listed));
    }
  }
  return sets;
}

}  // namespace amca
