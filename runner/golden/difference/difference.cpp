#include "runner/golden/difference/difference.h"

#include <fmt/core.h>

#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {

std::string to_text(const Change& change) {
  if (change.count == 1) return change.text;
  return fmt::format("{}; likewise {}", change.text, counted(change.count - 1, "more time"));
}

std::string to_text(const Difference& difference, const std::string& indent) {
  std::string text;
  for (const Change& change : difference.changes) text += indent + to_text(change) + '\n';
  if (!difference.followers.empty()) {
    text += fmt::format("{}{} follow\n", indent, difference.followers);
  }
  return text;
}

}  // namespace gaitkeeper::runner::golden
