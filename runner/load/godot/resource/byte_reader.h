#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "runner/load/godot/resource/store.h"

namespace gaitkeeper::runner::godot {

/// Reads a binary file's fields, and never past its end.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::string file) : bytes_(bytes), file_(std::move(file)) {}

  void use_big_endian(bool big) { big_endian_ = big; }
  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

  void seek(std::uint64_t offset) {
    if (offset > bytes_.size()) fail("a resource starts past the end of the file");
    at_ = offset;
  }

  std::string_view take(std::uint64_t size) {
    if (size > left()) fail(fmt::format("{} bytes are due where {} remain", size, left()));
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }

  std::uint64_t whole(std::size_t size) {
    const char* const field = take(size).data();
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
      value = (value << 8U) | static_cast<unsigned char>(field[big_endian_ ? i : size - 1 - i]);
    }
    return value;
  }
  std::uint32_t u32() { return static_cast<std::uint32_t>(whole(4)); }
  std::uint64_t u64() { return whole(8); }

  /// Refuses a count of items, each at least `item_bytes` long, that the file has no room for.
  [[nodiscard]] std::size_t fitting(std::uint64_t count, std::size_t item_bytes) const {
    if (count > left() / item_bytes) {
      fail(fmt::format("a list claims {} items where {} bytes remain", count, left()));
    }
    return count;
  }

  std::string_view text(std::uint32_t size) {
    const std::string_view field = take(size);
    return field.substr(0, field.find('\0'));
  }
  std::string_view text() { return text(u32()); }

  [[noreturn]] void fail(const std::string& cause) const {
    throw_damaged({file_, 1, 1}, fmt::format("{} (at byte {})", cause, at_));
  }

 private:
  std::string_view bytes_;
  std::string file_;
  std::size_t at_{};
  bool big_endian_{};
};

}  // namespace gaitkeeper::runner::godot
