#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/check/bench/measure.h"

namespace gaitkeeper::runner::bench {

/// One budget beside what the run reached. Both are counts, so the verdict never varies.
struct BudgetResult {
  std::string_view key;    ///< As settings and JSON spell it.
  std::string_view label;  ///< As a sentence does.
  Limit limit;
  Peak peak;

  [[nodiscard]] bool passed() const { return peak.value <= limit.most; }
};

struct Report {
  std::string scenario;
  sim::Index bones{};
  std::string kernel;
  Measurement measurement;
  std::vector<BudgetResult> budgets;

  [[nodiscard]] bool passed() const;
};

[[nodiscard]] std::vector<BudgetResult> judge(const Measurement& measurement,
                                              const BudgetSettings& budget);

/// A table by depth with a chart beside it, and the budgets.
[[nodiscard]] std::string to_text(const Report& report);
[[nodiscard]] std::string to_json(const Report& report);

}  // namespace gaitkeeper::runner::bench
