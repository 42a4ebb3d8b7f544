#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace amca {

struct DamagedStore : std::runtime_error {
  DamagedStore() : std::runtime_error("the cache is damaged") {}
};

// `size` bytes from `offset` on. Throws DamagedStore if there are fewer.
inline std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw DamagedStore();
  }
  return {bytes.data() + offset, size};
}

template <typename Number>
std::string bytes_of(Number number) {
  const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
  return {bytes.data(), bytes.size()};
}

template <typename Number>
Number number_at(std::string_view bytes, std::size_t offset = 0) {
  Number number{};
  std::memcpy(static_cast<void*>(&number), slice(bytes, offset, sizeof number).data(),
              sizeof number);
  return number;
}

using FieldSize = std::uint32_t;

// Any fields as one string, each after its size. Packed strings can be appended to each other.
inline std::string pack(std::initializer_list<std::string_view> fields) {
  std::string packed;
  for (const std::string_view field : fields) {
    packed.append(bytes_of(static_cast<FieldSize>(field.size()))).append(field);
  }
  return packed;
}

// Reads packed fields in turn. Throws DamagedStore past the last one.
class Fields {
 public:
  explicit Fields(std::string_view packed) : rest_(packed) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  std::string_view view() {
    const std::string_view field = slice(rest_, sizeof(FieldSize), number_at<FieldSize>(rest_));
    rest_.remove_prefix(sizeof(FieldSize) + field.size());
    return field;
  }

  std::string text() { return std::string(view()); }

  template <typename Number>
  Number number() {
    return number_at<Number>(view());
  }

 private:
  std::string_view rest_;
};

// The value after `key`, where `packed` holds keys and values in turn.
inline std::optional<std::string_view> value_under(std::string_view key, std::string_view packed) {
  for (Fields fields(packed); !fields.done();) {
    const bool wanted = fields.view() == key;
    if (const std::string_view value = fields.view(); wanted) {
      return value;
    }
  }
  return std::nullopt;
}

}  // namespace amca
