#include "paramsets/catalog/record_store.hpp"

#include <utility>

#include "paramsets/text/hash.hpp"
#include "paramsets/text/limits.hpp"

namespace amca {
namespace {

using Number = std::uint32_t;
constexpr std::size_t keyed_buckets = 487;
constexpr std::size_t listing_buckets = 24;
constexpr std::size_t bucket_count = keyed_buckets + listing_buckets;
constexpr std::size_t table_size = (bucket_count + 1) * sizeof(Number);
constexpr std::size_t first_read = table_size + 1024;

std::size_t bucket_of(std::string_view key) {
  return key.starts_with(always_needed) ? 0 : 1 + stable_hash(key) % (keyed_buckets - 1);
}

Number checksum(std::size_t bucket, std::string_view contents) {
  return static_cast<Number>(stable_hash(contents) + bucket);
}

}  // namespace

std::string RecordStore::image_of(const Records& records) {
  std::vector<std::string> contents(bucket_count);
  for (const auto& [key, value] : records.by_key) {
    contents[bucket_of(key)] += pack({key, value});
  }
  const std::vector<std::string>& listing = records.listing;
  for (std::size_t i = 0; i < listing.size(); ++i) {
    contents[keyed_buckets + i * listing_buckets / listing.size()] += pack({listing[i]});
  }
  std::string table;
  std::string buckets;
  const auto mark_end = [&] {
    table += bytes_of(static_cast<Number>(table_size + buckets.size()));
  };
  mark_end();
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    buckets.append(bytes_of(checksum(bucket, contents[bucket]))).append(contents[bucket]);
    mark_end();
  }
  return table + buckets;
}

RecordStore::RecordStore(Reader reader) : reader_(std::move(reader)) { read(0, first_read, head_); }

RecordStore::RecordStore(std::string image) : head_(std::move(image)) {}

std::string_view RecordStore::find(std::string_view key) {
  return value_under(key, contents_of(bucket_of(key))).value_or("");
}

void RecordStore::for_each_listed(const std::function<void(std::string_view)>& visit) {
  for (std::size_t bucket = keyed_buckets; bucket < bucket_count; ++bucket) {
    for (Fields fields(contents_of(bucket)); !fields.done();) {
      visit(fields.view());
    }
  }
}

void RecordStore::read(std::size_t offset, std::size_t size, std::string& bytes) {
  bytes.resize(size);
  bytes.resize(reader_(offset, bytes));
}

std::size_t RecordStore::bucket_start(std::size_t bucket) {
  const std::size_t start = number_at<Number>(head_, bucket * sizeof(Number));
  if (start > limits::total_bytes) {
    throw DamagedStore();
  }
  return start;
}

std::string_view RecordStore::contents_of(std::size_t bucket) {
  try {
    return checked_contents_of(bucket);
  } catch (const DamagedStore&) {
    if (!new_image_) {
      throw;
    }
    head_ = std::exchange(new_image_, nullptr)();
    reader_ = nullptr;
    return checked_contents_of(bucket);
  }
}

std::string_view RecordStore::checked_contents_of(std::size_t bucket) {
  const bool known = std::exchange(checked_, std::nullopt) == bucket;
  const std::size_t start = bucket_start(bucket);
  const std::size_t end = bucket_start(bucket + 1);
  if (end < start + sizeof(Number)) {
    throw DamagedStore();
  }
  const bool in_head = !reader_ || end <= head_.size();
  if (!in_head && !known) {
    read(start, end - start, window_);
  }
  const std::string_view bytes = slice(in_head ? head_ : window_, in_head ? start : 0, end - start);
  const std::string_view contents = bytes.substr(sizeof(Number));
  if (!known && number_at<Number>(bytes) != checksum(bucket, contents)) {
    throw DamagedStore();
  }
  checked_ = bucket;
  return contents;
}

}  // namespace amca
