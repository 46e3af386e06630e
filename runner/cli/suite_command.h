#pragma once

#include <cstdint>
#include <vector>

#include "runner/check/verdict/judge.h"
#include "runner/check/verdict/selection.h"
#include "runner/cli/command.h"

namespace gaitkeeper::runner::cli {

/// What `run`, `diff`, `approve` and `review` share. They select scenarios alike, so that a group
/// that one shows is a group that another can approve.
class SuiteCommand : public Command {
 protected:
  /// The paths, then `own`, then the options that select.
  std::vector<Argument> with_selection(std::vector<Argument> own);
  /// Shows progress meanwhile.
  SuiteResult judge_selected(Judge& judge, const Selected& selected) const;
  /// Writes goldens and says so. Those that were written match from then on.
  ExitStatus write_goldens(SuiteResult& result, const std::vector<std::size_t>& chosen,
                           Loader& loader) const;
  [[nodiscard]] static ExitStatus status_of(const SuiteResult& result);

  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] std::int64_t jobs() const;

 private:
  Selection selection_;
  std::int64_t jobs_{};
};

}  // namespace gaitkeeper::runner::cli
