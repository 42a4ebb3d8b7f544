#include "paramsets/record_store.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "paramsets/limits.hpp"

namespace amca {
namespace {

// The image: where each bucket starts and where the last one ends, then the buckets. A bucket is
// its checksum and then keys and values in turn.
using Number = std::uint32_t;
constexpr std::size_t bucket_count = 511;
constexpr std::size_t table_size = (bucket_count + 1) * sizeof(Number);
constexpr std::size_t first_read = table_size + 1024;

void append_number(std::string& bytes, std::size_t number) {
  const auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(static_cast<Number>(number));
  bytes.append(raw.begin(), raw.end());
}

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw DamagedStore();
  }
  return bytes.substr(offset, size);
}

Number number_at(std::string_view bytes, std::size_t offset) {
  Number number = 0;
  std::memcpy(&number, slice(bytes, offset, sizeof number).data(), sizeof number);
  return number;
}

std::size_t bucket_of(std::string_view key) {
  return key.starts_with(always_needed)
             ? 0
             : 1 + std::hash<std::string_view>()(key) % (bucket_count - 1);
}

Number checksum(std::size_t bucket, std::string_view contents) {
  return static_cast<Number>(std::hash<std::string_view>()(contents) + bucket);
}

template <typename Wanted>
void collect(std::string_view contents, Wanted wanted, std::vector<std::string_view>& values) {
  while (!contents.empty()) {
    const std::string_view key = take_field(contents);
    const std::string_view value = take_field(contents);
    if (wanted(key)) {
      values.push_back(value);
    }
  }
}

}  // namespace

std::string pack(const std::vector<std::string>& fields) {
  std::string packed;
  for (const std::string& field : fields) {
    append_number(packed, field.size());
    packed += field;
  }
  return packed;
}

std::string_view take_field(std::string_view& packed) {
  const std::string_view field = slice(packed, sizeof(Number), number_at(packed, 0));
  packed.remove_prefix(sizeof(Number) + field.size());
  return field;
}

std::vector<std::string_view> unpack(std::string_view packed) {
  std::vector<std::string_view> fields;
  while (!packed.empty()) {
    fields.push_back(take_field(packed));
  }
  return fields;
}

std::string RecordStore::image_of(const std::vector<Record>& records) {
  std::vector<std::string> contents(bucket_count);
  for (const Record& record : records) {
    contents[bucket_of(record.key)] += pack({record.key, record.value});
  }
  std::string table;
  std::string buckets;
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    append_number(table, table_size + buckets.size());
    append_number(buckets, checksum(bucket, contents[bucket]));
    buckets += contents[bucket];
  }
  append_number(table, table_size + buckets.size());
  return table + buckets;
}

RecordStore::RecordStore(Reader reader)
    : reader_(std::move(reader)), head_(reader_(0, first_read)) {}

RecordStore::RecordStore(std::string image) : head_(std::move(image)) {}

void RecordStore::use_image(std::string image) {
  head_ = std::move(image);
  reader_ = nullptr;
}

template <typename Lookup>
std::vector<std::string_view> RecordStore::with_renewal(Lookup lookup) {
  try {
    return lookup();
  } catch (const DamagedStore&) {
    if (!new_image_) {
      throw;
    }
    use_image(std::exchange(new_image_, nullptr)());
    return lookup();
  }
}

std::vector<std::string_view> RecordStore::find(std::string_view key) {
  return with_renewal([&] {
    std::vector<std::string_view> values;
    collect(
        read_bucket(bucket_of(key)), [&](std::string_view k) { return k == key; }, values);
    return values;
  });
}

std::vector<std::string_view> RecordStore::find_all(std::string_view prefix) {
  return with_renewal([&] {
    if (reader_) {
      use_image(reader_(0, bucket_start(bucket_count)));
    }
    std::vector<std::string_view> values;
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
      collect(
          read_bucket(bucket), [&](std::string_view k) { return k.starts_with(prefix); }, values);
    }
    return values;
  });
}

std::size_t RecordStore::bucket_start(std::size_t bucket) {
  const std::size_t start = number_at(head_, bucket * sizeof(Number));
  if (start > limits::total_bytes) {
    throw DamagedStore();
  }
  return start;
}

std::string_view RecordStore::read_bucket(std::size_t bucket) {
  const std::size_t start = bucket_start(bucket);
  const std::size_t end = bucket_start(bucket + 1);
  if (end < start + sizeof(Number)) {
    throw DamagedStore();
  }
  const bool in_head = !reader_ || end <= head_.size();
  if (!in_head && !buckets_.contains(bucket)) {
    buckets_.emplace(bucket, reader_(start, end - start));
  }
  const std::string_view bytes =
      in_head ? slice(head_, start, end - start) : slice(buckets_.at(bucket), 0, end - start);
  const std::string_view contents = bytes.substr(sizeof(Number));
  if (number_at(bytes, 0) != checksum(bucket, contents)) {
    throw DamagedStore();
  }
  return contents;
}

}  // namespace amca
