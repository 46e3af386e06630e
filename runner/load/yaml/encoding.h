#pragma once

#include <string>
#include <string_view>

#include "sim/base/diagnostic.h"

namespace gaitkeeper::runner::yaml {

inline constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
/// One byte, as a space is, until the shield has seen whether it serves as one.
inline constexpr char kNoBreakStandIn = '\xFE';

/// UTF-8 with LF line ends and no byte order mark, from UTF-8, -16 or -32 with any line ends.
/// Each no-break space becomes `kNoBreakStandIn`.
[[nodiscard]] std::string to_clean_utf8(std::string_view bytes, const std::string& file);

/// Turns byte offsets into lines and columns of characters. Nearby offsets are the cheapest.
class Locator {
 public:
  Locator(std::string_view text, std::string file) : text_(text), source_{std::move(file), 1, 1} {}

  [[nodiscard]] const sim::Source& at(std::size_t offset);

 private:
  std::string_view text_;
  sim::Source source_;
  std::size_t offset_{};
};

}  // namespace gaitkeeper::runner::yaml
