#include "launcher/installation/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <unistd.h>

#include <array>
#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#include <climits>
#include <ctime>
#include <memory>
#include <thread>

#include "launcher/installation/stamp.hpp"
#include "launcher/installation/tool_folders.hpp"
#include "launcher/os/atomic_file.hpp"
#include "launcher/output/log.hpp"
#include "paramsets/text/hash.hpp"
#include "paramsets/text/text.hpp"

namespace amca {
namespace {

constexpr std::string_view entry_prefix = "catalog-";
constexpr const char* header_key = "!header";
constexpr const char* prterun_key = "!prterun";
constexpr const char* watched_key = "!watched";
constexpr std::time_t retry_hung_tool_after = 300;
constexpr std::time_t hour = 3600;
constexpr std::time_t day = 24 * hour;
constexpr std::time_t abandoned_after = hour;  // for a file that was never finished
constexpr std::time_t unused_after = 90 * day;
constexpr std::time_t mark_as_used_after = 7 * day;

struct Header {
  LauncherKind kind = LauncherKind::unidentified;
  std::string problem;
  std::string host;
  std::string launcher;
  Stamp launcher_stamp = 0;
  std::time_t hung_at = 0;
};

std::string encode(const Header& h) {
  return pack({bytes_of(h.kind), h.problem, h.host, h.launcher, bytes_of(h.launcher_stamp),
               bytes_of(h.hung_at)});
}

Header read_header(RecordStore& store) {
  Fields f(store.find(header_key));
  return {f.number<LauncherKind>(), f.text(), f.text(), f.text(), f.number<Stamp>(),
          f.number<std::time_t>()};
}

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

// Empty where there is none.
fs::path cache_folder(const Environment& environment) {
  if (fs::path folder = environment.get("AMCA_CACHE_DIR"); !folder.empty()) {
    return folder;
  }
  if (const fs::path base = environment.get("XDG_CACHE_HOME"); base.is_absolute()) {
    return base / "amca";
  }
  const fs::path home = environment.get("HOME");
  return home.empty() ? home : home / ".cache/amca";
}

// Read piece by piece and not mapped: on NFS, a mapped file that another host replaces is a SIGBUS.
std::optional<RecordStore> open_store(const fs::path& path) {
  auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!*file) {
    return std::nullopt;
  }
  return RecordStore([file](std::size_t offset, std::string& bytes) {
    const ssize_t count =
        pread(file->number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    return count < 0 ? 0 : static_cast<std::size_t>(count);
  });
}

std::string watch(const std::string& path) {
  const std::optional<Stamp> contents = stamp_of_contents(path);
  return pack({path, bytes_of(stamp_of(path)), contents ? bytes_of(*contents) : ""});
}

bool is_current(RecordStore& store, const Environment& environment) {
  if (Fields prterun(store.find(prterun_key));
      !prterun.done() && prterun.view() != prterun_on_path(environment)) {
    return false;
  }
  for (Fields watched(store.find(watched_key)); !watched.done();) {
    const std::string path = watched.text();
    const auto stamp = watched.number<Stamp>();
    const std::string_view contents = watched.view();
    if (stamp != stamp_of(path) &&
        (contents.empty() || number_at<Stamp>(contents) != stamp_of_contents(path))) {
      return false;
    }
  }
  return true;
}

// Lets one of many jobs ask while the others wait. A file system without locks just asks more
// often.
Descriptor lock_folder(const fs::path& folder, Seconds longest_wait) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const auto deadline = std::chrono::steady_clock::now() + longest_wait;
  while (lock && flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return lock;
}

std::time_t age_of(const fs::path& file) {
  const auto status = file_status(file);
  return status ? std::time(nullptr) - status->st_mtime : 0;
}

bool is_obsolete(const fs::path& path) {
  const std::string name = path.filename().string();
  if (!name.starts_with(entry_prefix)) {
    return name.starts_with(unfinished_mark) && age_of(path) > abandoned_after;
  }
  if (age_of(path) > unused_after) {
    return true;
  }
  // Only the host that wrote an entry can tell that its installation is gone.
  try {
    auto store = open_store(path);
    if (!store) {
      return false;
    }
    const Header header = read_header(*store);
    return header.host == host_name() && header.launcher_stamp != stamp_of(header.launcher);
  } catch (const DamagedStore&) {
    return false;  // not ours, or another release's
  }
}

void remove_obsolete_entries(const fs::path& folder) {
  boost::system::error_code error;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    if (is_obsolete(file->path())) {
      unlink(file->path().c_str());
    }
  }
}

// The variables that move an installation's folders: OPAL_PREFIX, PRTE_SYSCONFDIR and their like.
std::string relocations(const Environment& environment) {
  std::string text = environment.get("OMPI_PRTERUN");
  for (const std::string_view project : {"OPAL_", "PRTE_", "PMIX_"}) {
    for (const auto& [name, value] : environment.starting_with(project)) {
      if (name.ends_with("PREFIX") || (name.ends_with("DIR") && !name.ends_with("TMPDIR"))) {
        text += concat({"\n", name, "=", value});
      }
    }
  }
  return text;
}

// One installation's entry. Unlike hosts may share a home and have different launchers under one
// path, so the launcher's stamp is part of the name.
class CacheEntry {
 public:
  CacheEntry(const Program& launcher, const Environment& environment)
      : environment_(environment),
        launcher_(full_path(launcher.path).string()),
        stamp_(stamp_of(launcher.status)),
        folder_(cache_folder(environment)) {
    const std::string key =
        concat({AMCA_CACHE_FORMAT, bytes_of(stamp_), fs::path(launcher_).parent_path().string(),
                "\n", relocations(environment)});
    if (!folder_.empty()) {
      path_ = folder_ / concat({entry_prefix, std::to_string(stable_hash(key))});
    }
  }

  // An entry made of a timeout counts for `timeout_lasts` seconds.
  [[nodiscard]] std::optional<Installation> read(std::time_t timeout_lasts) const {
    try {
      auto store = open_store(path_);
      if (!store) {
        return std::nullopt;
      }
      const Header header = read_header(*store);
      if ((header.hung_at != 0 && std::time(nullptr) >= header.hung_at + timeout_lasts) ||
          !is_current(*store, environment_)) {
        return std::nullopt;
      }
      // Access times are often switched off, so the entry's own time says when it was last used.
      if (age_of(path_) > mark_as_used_after &&
          utimensat(AT_FDCWD, path_.c_str(), nullptr, 0) == 0) {
        remove_obsolete_entries(folder_);
      }
      store->renew_with([*this] { return renew(); });
      return Installation{header.kind, "", header.problem, Catalog(std::move(*store))};
    } catch (const DamagedStore&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] Installation fill(std::time_t timeout_lasts) const {
    boost::system::error_code error;
    fs::create_directories(folder_, error);
    const Descriptor lock = lock_folder(folder_, probe_timeout(environment_) + Seconds(1));
    if (auto filled_meanwhile = read(timeout_lasts)) {
      return std::move(*filled_meanwhile);
    }
    RecordStore store(renew());
    const Header header = read_header(store);
    return {header.kind, "", header.problem, Catalog(std::move(store))};
  }

 private:
  [[nodiscard]] std::string renew() const {
    const Probe probe = probe_launcher(launcher_, environment_);
    Records records = catalog_records(probe.inventory);
    records.by_key[header_key] = encode({probe.kind, probe.problem, host_name(), launcher_, stamp_,
                                         probe.timed_out ? std::time(nullptr) : 0});
    for (const std::string& path : probe.watched) {
      records.by_key[watched_key] += watch(path);
    }
    if (probe.prterun_on_path) {
      records.by_key[prterun_key] = pack({*probe.prterun_on_path});
    }
    std::string image = RecordStore::image_of(records);
    // A quick failure is cheap to repeat, and may be over by the next launch.
    if (!path_.empty() && (!probe.failed || probe.timed_out)) {
      store(image);
    }
    return image;
  }

  void store(const std::string& image) const {
    try {
      write_atomically(path_, image);
      remove_obsolete_entries(folder_);
    } catch (const FileError& error) {
      log_message(Severity::note, "cannot write the cache in " + quote(folder_.string()) + ": " +
                                      error.what() + "; set AMCA_CACHE_DIR for faster launches");
    }
  }

  const Environment& environment_;
  std::string launcher_;
  Stamp stamp_;
  fs::path folder_;
  fs::path path_;
};

}  // namespace

Installation cached_installation(const Program& launcher, const Environment& environment,
                                 bool retry_after_timeout) {
  const CacheEntry entry(launcher, environment);
  const std::time_t timeout_lasts = retry_after_timeout ? 0 : retry_hung_tool_after;
  std::optional<Installation> cached = entry.read(timeout_lasts);
  Installation installation = cached ? std::move(*cached) : entry.fill(timeout_lasts);
  installation.launcher = launcher.path;
  return installation;
}

}  // namespace amca
