#pragma once

#include <string>
#include <vector>

#include "sim/model/model.h"

namespace gaitkeeper::runner {

/// For each of the catalog's properties, a value that shows its kind and size before any run.
[[nodiscard]] std::vector<sim::PropertyValue> typical_properties(const sim::Model& model);

/// For messages: `true`, `3`, `"hit"`, `[1, 0.5]`. Numbers have six significant digits.
[[nodiscard]] std::string property_text(const sim::PropertyValue& value,
                                        const sim::Symbols& symbols);

/// `sim::as_spelt`, for a number that may also be an integer or a symbol, which must stay exact.
[[nodiscard]] double as_written(double number);

}  // namespace gaitkeeper::runner
