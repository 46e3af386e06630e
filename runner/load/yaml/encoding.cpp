#include "runner/load/yaml/encoding.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace gaitkeeper::runner::yaml {
namespace {

struct Encoding {
  std::string_view first_bytes;  ///< `?` is any byte.
  std::size_t width{};
  bool big_endian{};
};

/// The table in section 5.2 of YAML 1.2. The first row that matches holds.
const Encoding& encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  static constexpr std::array<Encoding, 9> kEncodings{{
      {"\0\0\xFE\xFF"sv, 4, true},
      {"\0\0\0?"sv, 4, true},
      {"\xFF\xFE\0\0"sv, 4, false},
      {"?\0\0\0"sv, 4, false},
      {"\xFE\xFF"sv, 2, true},
      {"\0?"sv, 2, true},
      {"\xFF\xFE"sv, 2, false},
      {"?\0"sv, 2, false},
      {""sv, 1, false},
  }};
  return *std::ranges::find_if(kEncodings, [&](const Encoding& row) {
    return std::ranges::equal(
        row.first_bytes, bytes.substr(0, row.first_bytes.size()),
        [](char wanted, char byte) { return wanted == '?' || wanted == byte; });
  });
}

/// Appends UTF-8 up to the first bytes that are no character. False if there are any.
bool decode(std::string_view bytes, const Encoding& encoding, std::string& text) {
  const std::size_t width = encoding.width;
  if (width == 1) {
    text = bytes.substr(0, utf8::find_invalid(bytes));
    return text.size() == bytes.size();
  }
  std::u32string units(bytes.size() / width, 0);
  for (std::size_t i = 0; i < units.size() * width; ++i) {
    const std::size_t place = encoding.big_endian ? width - 1 - i % width : i % width;
    units[i / width] |= char32_t{static_cast<unsigned char>(bytes[i])} << (8 * place);
  }
  try {
    width == 2 ? utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text))
               : utf8::utf32to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return false;
  }
  return bytes.size() % width == 0;
}

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::string to_clean_utf8(std::string_view bytes, const std::string& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const Encoding& encoding = encoding_of(bytes);
  std::string decoded;
  const bool valid = decode(bytes, encoding, decoded);
  std::string text;
  const auto here = [&] { return sim::Source(Locator(text, file).at(text.size())); };
  for (std::size_t i = 0; i < decoded.size(); ++i) {
    const auto byte = static_cast<unsigned char>(decoded[i]);
    if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') {
      throw sim::InputError(here(), fmt::format("control character U+{:04X} in a text file", byte),
                            "Remove it, or check that this is the YAML file you meant.");
    }
    if (byte == '\r' && decoded[i + 1] == '\n') continue;
    text += byte == '\r' ? '\n' : decoded[i];
    if (byte < 0x80) continue;
    if (text.ends_with(kByteOrderMark)) text.resize(text.size() - kByteOrderMark.size());
    if (text.ends_with(kNoBreakSpace)) text.replace(text.size() - 2, 2, 1, kNoBreakStandIn);
  }
  if (!valid) {
    throw sim::InputError(here(), fmt::format("this is not valid UTF-{}", 8 * encoding.width),
                          "Save the file as UTF-8.");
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
