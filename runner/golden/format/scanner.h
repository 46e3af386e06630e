#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "runner/golden/trace/name.h"
#include "sim/base/diagnostic.h"

namespace gaitkeeper::runner::golden {

/// Reads a golden line by line and word by word. What is not as asked throws `DamagedGolden`.
class Scanner {
 public:
  explicit Scanner(const std::filesystem::path& path);
  Scanner(std::string text, std::string file);

  /// Moves to the next line that is neither blank nor a comment; false at the end of the file.
  bool next_line();
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  void expect_end();

  /// Takes the next word if it is this one.
  bool take(std::string_view keyword);
  void expect(std::string_view keyword);
  std::string_view word();
  /// Bare or in quotes.
  Name name();
  /// The `#2` that may follow a name, as an index from 0.
  int instance();
  double number() { return to_number(word()); }
  std::int64_t integer(std::int64_t lowest, std::int64_t highest) {
    return to_integer(word(), lowest, highest);
  }

  [[nodiscard]] double to_number(std::string_view text) const;
  [[nodiscard]] std::int64_t to_integer(std::string_view text, std::int64_t lowest,
                                        std::int64_t highest) const;

  /// Where the last word began.
  [[nodiscard]] sim::Source source() const;
  /// "The golden is corrupt: `why`", unless the line is cut off by the end of the file.
  [[noreturn]] void fail(std::string_view why) const;
  [[noreturn]] void fail_truncated() const;

 private:
  bool read_more();
  void skip(std::size_t length);
  void check_for_other_formats() const;
  std::string unquote();

  std::string file_;
  std::ifstream stream_;
  std::string buffer_;
  std::size_t next_{};  ///< Where the next line starts in `buffer_`.
  std::string_view line_;
  std::string_view rest_;
  int line_number_{};
  std::size_t column_{};
  bool unterminated_{};
};

}  // namespace gaitkeeper::runner::golden
