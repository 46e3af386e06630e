#pragma once

#include <string>
#include <string_view>

namespace gaitkeeper::runner::yaml {

/// Hides from the YAML parser the punctuation that it would misread in an unquoted expression: the
/// comma of `{when: min(a, b) > 0}`, the `!` of `when: !grounded`, the colon of `x = a ? 1 : 0`.
/// Each becomes one byte that UTF-8 never uses, so positions stay. On the way it refuses what
/// yaml-cpp accepts or reports badly: unclosed quotes and brackets, tabs, conflict markers.
///
/// Punctuation that stands where a YAML writer could have put it is never hidden.
///
/// `text` comes from `to_clean_utf8`.
[[nodiscard]] std::string shield_expressions(const std::string& text, const std::string& file);

/// Puts the punctuation back in a parsed scalar.
[[nodiscard]] std::string unshield(std::string_view scalar);

}  // namespace gaitkeeper::runner::yaml
