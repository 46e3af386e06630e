#include "runner/load/yaml/encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "runner/system/utf8.h"

namespace gaitkeeper::runner::yaml {
namespace {

constexpr char32_t kByteOrderMark = 0xFEFF;

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }
bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

/// Reads the characters of a file in whichever Unicode encoding its first bytes show.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : bytes_(bytes) {
    using namespace std::string_view_literals;
    const auto zero = [&](std::size_t i) { return i < bytes.size() && bytes[i] == '\0'; };
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
      width_ = 4;
      big_endian_ = zero(0);
    } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
               zero(0) != zero(1)) {
      width_ = 2;
      big_endian_ = zero(0) || bytes[0] == '\xFE';
    }
  }

  [[nodiscard]] bool done() const { return at_ >= bytes_.size(); }
  [[nodiscard]] std::size_t bits() const { return width_ * 8; }

  /// Empty for bytes that are no character.
  std::optional<char32_t> next() {
    const std::optional<char32_t> code = width_ == 1 ? next_utf8() : next_wide();
    if (!code || *code > 0x10FFFF || is_surrogate(*code)) return std::nullopt;
    return code;
  }

 private:
  std::optional<char32_t> next_unit() {
    if (at_ + width_ > bytes_.size()) return std::nullopt;
    char32_t unit = 0;
    for (std::size_t i = 0; i < width_; ++i) {
      unit =
          unit << 8U | static_cast<unsigned char>(bytes_[at_ + (big_endian_ ? i : width_ - 1 - i)]);
    }
    at_ += width_;
    return unit;
  }

  std::optional<char32_t> next_wide() {
    const std::optional<char32_t> high = next_unit();
    if (!high || width_ == 4 || *high < 0xD800 || *high > 0xDBFF) return high;
    const std::optional<char32_t> low = next_unit();
    if (!low || *low < 0xDC00 || *low > 0xDFFF) return std::nullopt;
    return 0x10000 + ((*high - 0xD800) << 10U) + (*low - 0xDC00);
  }

  std::optional<char32_t> next_utf8() {
    const auto lead = static_cast<unsigned char>(bytes_[at_++]);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
    const unsigned more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t code = lead & (0x3FU >> more);
    for (unsigned i = 0; i < more; ++i) {
      if (done() || !is_continuation(bytes_[at_])) return std::nullopt;
      code = code << 6U | (static_cast<unsigned char>(bytes_[at_++]) & 0x3FU);
    }
    constexpr std::array<char32_t, 4> kSmallest{0, 0x80, 0x800, 0x10000};
    if (code < kSmallest[more]) return std::nullopt;
    return code;
  }

  std::string_view bytes_;
  std::size_t at_{};
  std::size_t width_{1};
  bool big_endian_{};
};

}  // namespace

std::string to_clean_utf8(std::string_view bytes, const std::string& file) {
  std::string text;
  text.reserve(bytes.size() + 1);
  const auto here = [&] { return sim::Source(Locator(text, file).at(text.size())); };
  bool after_return = false;
  for (Decoder decoder(bytes); !decoder.done();) {
    const std::optional<char32_t> code = decoder.next();
    if (!code) {
      throw sim::InputError(here(), fmt::format("this is not valid UTF-{}", decoder.bits()),
                            "Save the file as UTF-8.");
    }
    if (*code == '\r' || *code == '\n') {
      if (*code == '\r' || !after_return) text += '\n';
    } else if (*code < ' ' && *code != '\t') {
      throw sim::InputError(
          here(), fmt::format("control character U+{:04X} in a text file", unsigned{*code}),
          "Remove it, or check that this is the YAML file you meant.");
    } else if (*code != kByteOrderMark) {
      append_utf8(text, *code == 0xA0 ? ' ' : *code);
    }
    after_return = *code == '\r';
  }
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

const sim::Source& Locator::at(std::size_t offset) {
  offset = std::min(offset, text_.size());
  while (offset_ > offset) {
    if (text_[--offset_] == '\n') {
      --source_.line;
      source_.column = 1;
      while (offset_ > 0 && text_[offset_ - 1] != '\n') --offset_;
    } else if (!is_continuation(text_[offset_])) {
      --source_.column;
    }
  }
  for (; offset_ < offset; ++offset_) {
    if (text_[offset_] == '\n') {
      ++source_.line;
      source_.column = 1;
    } else if (!is_continuation(text_[offset_])) {
      ++source_.column;
    }
  }
  return source_;
}

}  // namespace gaitkeeper::runner::yaml
