#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "runner/system/environment.h"
#include "runner/system/stopwatch.h"

namespace gaitkeeper::runner {

enum class Ink : std::uint8_t { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33 };

struct Palette {
  bool colour{};

  /// Colour if standard output is a terminal that has it, and `NO_COLOR` is empty.
  [[nodiscard]] static Palette of_terminal();
  [[nodiscard]] std::string operator()(Ink ink, std::string_view text) const;
};

/// To standard output and standard error, in the order of the calls. On GitHub Actions, nothing in
/// the text can pass for a workflow command.
void print_out(std::string_view text);
void print_error(std::string_view text);

/// A line on standard error, if that is a terminal, that counts scenarios and then erases itself.
class ProgressLine {
 public:
  explicit ProgressLine(std::size_t total);
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// From any thread.
  void advance();

 private:
  void show();

  std::size_t total_;
  std::size_t done_{};
  bool visible_;
  Stopwatch since_shown_;
  std::mutex mutex_;
};

}  // namespace gaitkeeper::runner
