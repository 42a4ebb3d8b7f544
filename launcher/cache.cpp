#include "launcher/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <boost/filesystem/directory.hpp>
#include <boost/filesystem/operations.hpp>
#include <ctime>
#include <memory>
#include <thread>

#include "launcher/atomic_file.hpp"
#include "launcher/log.hpp"
#include "launcher/stamp.hpp"
#include "paramsets/text.hpp"

namespace amca {
namespace {

namespace fs = boost::filesystem;

constexpr std::string_view entry_prefix = "catalog-";
constexpr std::string_view header_key = "!header";
constexpr std::string_view watched_key = "!watched";
constexpr std::time_t retry_hung_tool_after = 300;
constexpr std::time_t unfinished_for_good_after = 3600;

struct Header {
  LauncherKind kind = LauncherKind::unidentified;
  std::string problem;
  std::string host;
  std::string launcher;
  std::string launcher_stamp;
  std::time_t hung_at = 0;
};

std::string encode(const Header& h) {
  return pack({std::to_string(static_cast<int>(h.kind)), h.problem, h.host, h.launcher,
               h.launcher_stamp, std::to_string(h.hung_at)});
}

Header read_header(RecordStore& store) {
  const std::vector<std::string_view> found = store.find(header_key);
  const std::vector<std::string_view> views = unpack(found.empty() ? "" : found.front());
  const std::vector<std::string> f(views.begin(), views.end());
  if (f.size() != 6) {
    throw DamagedStore();
  }
  return {static_cast<LauncherKind>(to_int(f[0]).value_or(0)),
          f[1],
          f[2],
          f[3],
          f[4],
          std::strtoll(f[5].c_str(), nullptr, 10)};
}

std::string host_name() {
  utsname system{};
  uname(&system);
  return static_cast<const char*>(system.nodename);
}

std::string cache_folder(const Environment& environment) {
  if (std::string folder = environment.get("AMCA_CACHE_DIR"); !folder.empty()) {
    return folder;
  }
  if (const std::string base = environment.get("XDG_CACHE_HOME"); base.starts_with('/')) {
    return base + "/amca";
  }
  const std::string home = environment.get("HOME");
  return home.empty() ? "" : home + "/.cache/amca";
}

// Read piece by piece and not mapped: on NFS, a mapped file that another host replaces is a SIGBUS.
RecordStore open_store(const std::string& path) {
  auto file = std::make_shared<Descriptor>(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  return RecordStore([file](std::size_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    const ssize_t count = pread(file->number(), bytes.data(), size, static_cast<off_t>(offset));
    bytes.resize(count < 0 ? 0 : static_cast<std::size_t>(count));
    return bytes;
  });
}

bool is_current(RecordStore& store) {
  return std::ranges::all_of(store.find(watched_key), [](std::string_view packed) {
    const std::vector<std::string_view> f = unpack(packed);
    const std::string path(f.at(0));
    return f.at(1) == stamp_of(path) || (!f.at(2).empty() && f.at(2) == stamp_of_contents(path));
  });
}

// Lets one of many jobs ask while the others wait. A file system without locks just asks more
// often.
Descriptor lock_folder(const std::string& folder, Seconds patience) {
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (lock && flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return lock;
}

// Only the host that wrote an entry can tell that its installation is gone.
bool is_obsolete(const std::string& path) {
  const std::string name = base_name(path);
  if (name.starts_with(unfinished_mark)) {
    const auto status = file_status(path);
    return status && std::time(nullptr) - status->st_mtime > unfinished_for_good_after;
  }
  try {
    RecordStore store = open_store(name.starts_with(entry_prefix) ? path : "");
    const Header header = read_header(store);
    return header.host == host_name() && header.launcher_stamp != stamp_of(header.launcher);
  } catch (const DamagedStore&) {
    return false;  // not ours, or another release's
  }
}

void remove_obsolete_entries(const std::string& folder) {
  boost::system::error_code error;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator();
       file.increment(error)) {
    if (is_obsolete(file->path().string())) {
      unlink(file->path().c_str());
    }
  }
}

// One installation's entry. Unlike hosts may share a home and have different launchers under one
// path, so the launcher's stamp is part of the name.
class CacheEntry {
 public:
  CacheEntry(const Program& launcher, const Environment& environment)
      : environment_(environment),
        launcher_(absolute_path(launcher.path)),
        stamp_(stamp_of(launcher.status)),
        folder_(cache_folder(environment)) {
    const std::string key =
        pack({AMCA_VERSION, folder_of(launcher_), stamp_, environment.get("OPAL_PREFIX")});
    if (!folder_.empty()) {
      path_ =
          folder_ + "/" + std::string(entry_prefix) + std::to_string(std::hash<std::string>()(key));
    }
  }

  // An entry made of a timeout counts for `patience` seconds.
  [[nodiscard]] std::optional<Installation> read(std::time_t patience) const {
    try {
      RecordStore store = open_store(path_);
      const Header header = read_header(store);
      if ((header.hung_at != 0 && std::time(nullptr) >= header.hung_at + patience) ||
          !is_current(store)) {
        return std::nullopt;
      }
      store.renew_with([*this] { return renew(); });
      return Installation{header.kind, "", header.problem, Catalog(std::move(store))};
    } catch (const DamagedStore&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] Installation fill(std::time_t patience) const {
    boost::system::error_code error;
    fs::create_directories(folder_, error);
    const Descriptor lock = lock_folder(folder_, probe_timeout(environment_) + Seconds(1));
    if (auto filled_meanwhile = read(patience)) {
      return std::move(*filled_meanwhile);
    }
    RecordStore store(renew());
    const Header header = read_header(store);
    return {header.kind, "", header.problem, Catalog(std::move(store))};
  }

 private:
  [[nodiscard]] std::string renew() const {
    const Probe probe = probe_launcher(launcher_, environment_);
    std::vector<Record> records = catalog_records(probe.inventory);
    records.push_back(
        {std::string(header_key), encode({probe.kind, probe.problem, host_name(), launcher_, stamp_,
                                          probe.timed_out ? std::time(nullptr) : 0})});
    for (const std::string& path : probe.watched) {
      records.push_back(
          {std::string(watched_key), pack({path, stamp_of(path), stamp_of_contents(path)})});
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
      log_message(Severity::note, "cannot write the cache in " + quote(folder_) + ": " +
                                      error.what() + "; set AMCA_CACHE_DIR for faster launches");
    }
  }

  const Environment& environment_;
  std::string launcher_;
  std::string stamp_;
  std::string folder_;
  std::string path_;
};

}  // namespace

Installation cached_installation(const Program& launcher, const Environment& environment,
                                 bool insist) {
  const CacheEntry entry(launcher, environment);
  const std::time_t patience = insist ? 0 : retry_hung_tool_after;
  std::optional<Installation> cached = entry.read(patience);
  Installation installation = cached ? std::move(*cached) : entry.fill(patience);
  installation.launcher = launcher.path;
  return installation;
}

}  // namespace amca
