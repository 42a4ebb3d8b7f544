#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paramsets/catalog/packing.hpp"

namespace amca {

// Keys that start with this share the first bucket, which is read together with the table.
constexpr char always_needed = '!';

struct Records {
  std::map<std::string, std::string> by_key;
  std::vector<std::string> listing{};  // read only as a whole, and kept out of the lookups' way
};

// A read-only hash table in a file, of which a lookup reads one bucket. Each bucket has its own
// checksum, so "not there" is as trustworthy as a hit without reading the rest.
//
// Numbers have 32 bits, in the host's byte order. A field is its size and then its bytes.
//
//   512 numbers   where each bucket starts, and where the last one ends
//   bucket 0      the keys that start with `always_needed`
//   1 to 486      each other key, in bucket 1 + stable_hash(key) % 486
//   487 to 510    the listing, in order
//
// A bucket is a number, stable_hash(fields) plus the bucket's own number, and then its fields: keys
// and values in turn, or items of the listing.
class RecordStore {
 public:
  // Fills `bytes` from `offset` on, and gives the count: less at the end of the file or on an
  // error.
  using Reader = std::function<std::size_t(std::size_t offset, std::string& bytes)>;

  static std::string image_of(const Records& records);

  explicit RecordStore(Reader reader);
  explicit RecordStore(std::string image);

  // Damage may first show in the middle of a launch. With this, the store swaps in a new image and
  // carries on; without, lookups throw DamagedStore.
  void renew_with(std::function<std::string()> new_image) { new_image_ = std::move(new_image); }

  // The value under `key`, or an empty one. It lasts until the next call.
  std::string_view find(std::string_view key);

  void for_each_listed(const std::function<void(std::string_view)>& visit);

 private:
  void read(std::size_t offset, std::size_t size, std::string& bytes);
  std::size_t bucket_start(std::size_t bucket);
  std::string_view contents_of(std::size_t bucket);
  std::string_view checked_contents_of(std::size_t bucket);

  Reader reader_;  // empty once the whole image is in `head_`
  std::function<std::string()> new_image_;
  std::string head_;
  std::string window_;                  // the bucket that was read last
  std::optional<std::size_t> checked_;  // the bucket that was checked last
};

}  // namespace amca
