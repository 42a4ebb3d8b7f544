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

std::vector<std::string_view> RecordStore::find(std::string_view key) {
  std::vector<std::string_view> values;
  for (std::string_view rest = contents_of(bucket_of(key), 0); !rest.empty();) {
    const bool wanted = take_field(rest) == key;
    if (const std::string_view value = take_field(rest); wanted) {
      values.push_back(value);
    }
  }
  return values;
}

void RecordStore::for_each(std::string_view prefix,
                           const std::function<void(std::string_view)>& visit) {
  constexpr std::size_t read_ahead = 32768;
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    for (std::string_view rest = contents_of(bucket, read_ahead); !rest.empty();) {
      const bool wanted = take_field(rest).starts_with(prefix);
      if (const std::string_view value = take_field(rest); wanted) {
        visit(value);
      }
    }
  }
}

std::size_t RecordStore::bucket_start(std::size_t bucket) {
  const std::size_t start = number_at(head_, bucket * sizeof(Number));
  if (start > limits::total_bytes) {
    throw DamagedStore();
  }
  return start;
}

std::string_view RecordStore::contents_of(std::size_t bucket, std::size_t read_ahead) {
  try {
    return checked_contents_of(bucket, read_ahead);
  } catch (const DamagedStore&) {
    if (!new_image_) {
      throw;
    }
    head_ = std::exchange(new_image_, nullptr)();
    reader_ = nullptr;
    return checked_contents_of(bucket, read_ahead);
  }
}

std::string_view RecordStore::checked_contents_of(std::size_t bucket, std::size_t read_ahead) {
  const std::size_t start = bucket_start(bucket);
  const std::size_t end = bucket_start(bucket + 1);
  if (end < start + sizeof(Number)) {
    throw DamagedStore();
  }
  const bool in_head = !reader_ || end <= head_.size();
  if (!in_head && (start < window_start_ || end > window_start_ + window_.size())) {
    window_ = reader_(start, end - start + read_ahead);
    window_start_ = start;
  }
  const std::string_view bytes = in_head ? slice(head_, start, end - start)
                                         : slice(window_, start - window_start_, end - start);
  const std::string_view contents = bytes.substr(sizeof(Number));
  if (number_at(bytes, 0) != checksum(bucket, contents)) {
    throw DamagedStore();
  }
  return contents;
}

}  // namespace amca
