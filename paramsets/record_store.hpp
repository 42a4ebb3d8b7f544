#pragma once

#include <cstdint>
#include <functional>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace amca {

struct DamagedStore : std::runtime_error {
  DamagedStore() : std::runtime_error("the cache is damaged") {}
};

// Any fields as one string, and back. unpack() throws DamagedStore.
std::string pack(const std::vector<std::string>& fields);
std::vector<std::string_view> unpack(std::string_view packed);

// The first field, which is removed from `packed`. Throws DamagedStore.
std::string_view take_field(std::string_view& packed);

// Keys that start with this share the first bucket, which is read together with the table.
constexpr char always_needed = '!';

struct Record {
  std::string key;
  std::string value;
};

// A read-only hash table in a file, of which a lookup reads one bucket. Each bucket has its own
// checksum, so "not there" is as trustworthy as a hit without reading the rest.
class RecordStore {
 public:
  // Gives fewer bytes than asked for at the end of the file, or on an error.
  using Reader = std::function<std::string(std::size_t offset, std::size_t size)>;

  static std::string image_of(const std::vector<Record>& records);

  explicit RecordStore(Reader reader);
  explicit RecordStore(std::string image);

  // Damage may first show in the middle of a launch. With this, the store swaps in a new image and
  // carries on; without, lookups throw DamagedStore.
  void renew_with(std::function<std::string()> new_image) { new_image_ = std::move(new_image); }

  // The values under `key`, in their original order. They last until the next call.
  std::vector<std::string_view> find(std::string_view key);

  // The values of all keys that start with `prefix`, in no order.
  void for_each(std::string_view prefix, const std::function<void(std::string_view)>& visit);

 private:
  std::size_t bucket_start(std::size_t bucket);
  std::string_view contents_of(std::size_t bucket, std::size_t read_ahead);
  std::string_view checked_contents_of(std::size_t bucket, std::size_t read_ahead);

  Reader reader_;  // empty once the whole image is in `head_`
  std::function<std::string()> new_image_;
  std::string head_;
  std::string window_;  // what was read last
  std::size_t window_start_ = 0;
};

}  // namespace amca
