#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gaitkeeper::runner {

/// The bytes in the character that `text` starts with, or 0 if they are not valid UTF-8.
[[nodiscard]] std::size_t utf8_length(std::string_view text);

[[nodiscard]] bool is_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t code);

}  // namespace gaitkeeper::runner
