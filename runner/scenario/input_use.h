#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/model/catalog.h"

namespace gaitkeeper::runner {

/// What rules make of one variable.
struct InputUse {
  sim::ValueKind kind{};  ///< The least that suits them all; `Null` if none says.
  bool nullable{};
  std::set<double> thresholds;     ///< Numbers that it must be above or below.
  std::vector<sim::Value> values;  ///< Numbers and vectors that it must equal, or differ from.
  std::set<std::string> strings;
  std::set<sim::Index> peers;  ///< Variables that it is compared with.
};

/// One for each of the catalog's variables, from its own rules and those in `more`.
[[nodiscard]] std::vector<InputUse> input_uses(const sim::Catalog& catalog,
                                               std::vector<const sim::Rules*> more = {});

/// The variables that a rule reads, and those that they are parts of.
[[nodiscard]] std::set<sim::Index> variables_behind(const sim::Catalog& catalog,
                                                    const sim::Rules& rules, sim::Index rule);

}  // namespace gaitkeeper::runner
